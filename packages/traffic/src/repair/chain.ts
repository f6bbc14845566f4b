import type { AlertKind } from "../alerts/alert.js";
import { emptyShape, Trail } from "./trail.js";

/** A run of rows under one of the tracker's ids. */
export interface Piece {
  readonly source: string;
  readonly id: string;
  readonly start: number;
  end: number;
}

/** The pieces that are taken to be one object, so far. */
export class Chain {
  readonly pieces: Piece[];
  readonly trail: Trail;
  shape = emptyShape();
  /** Rows for each class. */
  readonly votes = new Map<string, number>();
  /** Whether its last piece still takes rows. */
  live = true;
  /** Whether it is settled what, if anything, came before it. */
  settled = false;
  /** Whether it begins where another chain was cut for a swap. */
  readonly cutOff: boolean;
  /** How many of the trail's points have been checked for swaps. */
  checked = 0;
  /** Ticks at which it moved, and those of them at which it rode on another vehicle. */
  movingTicks = 0;
  carriedTicks = 0;
  /** The alerts that it has raised, the first first. */
  readonly alerts = new Set<AlertKind>();

  constructor(piece: Piece, trail?: Trail) {
    this.pieces = [piece];
    this.trail = trail ?? new Trail();
    this.cutOff = trail !== undefined;
  }

  /** Its first track's id and first time. */
  get id(): string {
    return `${this.pieces[0].id}@${Number(this.pieces[0].start.toFixed(3))}`;
  }

  get lastPiece(): Piece {
    return this.pieces[this.pieces.length - 1];
  }

  get trackIds(): string[] {
    return [...new Set(this.pieces.map(({ id }) => id))];
  }

  /** Takes over the chain that continues this one. */
  absorb(next: Chain): void {
    this.pieces.push(...next.pieces);
    this.trail.append(next.trail);
    for (const [name, count] of next.votes) this.votes.set(name, (this.votes.get(name) ?? 0) + count);
    for (const kind of next.alerts) this.alerts.add(kind);
    this.live = next.live;
    this.checked = this.trail.t.length;
    this.movingTicks += next.movingTicks;
    this.carriedTicks += next.carriedTicks;
  }
}
