import type { Detections } from "@trajnet/preprocess";
import { Chain, type Piece } from "./chain.js";
import { className } from "./classes.js";
import { tallyCarried } from "./drop-noise.js";

import { sizesBetween } from "./polyline.js";
import { Rejoiner, type Roads } from "./rejoin.js";
import { type Scale, sizeAt } from "./scale.js";
import { splitSwap } from "./split-swaps.js";
import { emptyShape } from "./trail.js";

/** Every decision is made at a whole multiple of this on the rows' own clock, so none depends on the batching. */
const TICK_SECONDS = 0.5;
/** An id that has been silent for this long, and for this many of the usual steps, has ended. */
const SILENT_SECONDS = 1;
const SILENT_STEPS = 4;
/** A new track waits this long for rivals to appear, before it is joined to an earlier one. */
const SETTLING_SECONDS = 3;
/** Longer than any red light. What stands this long is closed, and its rows are passed over until it moves. */
const PARKED_SECONDS = 240;
const UNPARKED_SIZES = 1;
/** No vehicle is held for longer than this after its first row, so no count is later than this. */
export const LONGEST_WAIT_SECONDS = 600;
/** A source with a new class name on every row must not fill the memory. */
const MOST_CLASS_NAMES = 1000;

export interface RepairerOptions {
  readonly scale: Scale;
  /** The site's usual paths, along which long gaps are bridged. */
  readonly roads?: Roads;
  readonly classes?: Readonly<Record<string, string>>;
  /** Called at each tick with the open chains, oldest first. */
  readonly onTick?: (chains: readonly Chain[]) => void;
  readonly onClose: (chain: Chain) => void;
}

/** Turns rows in time order into chains, one for each object, and holds only those that may yet go on. */
export class Repairer {
  readonly #options: RepairerOptions;
  readonly #rejoiner: Rejoiner;
  readonly #silentSeconds: number;
  /** By source, then id. */
  readonly #tracks = new Map<string, Map<string, Chain | Parked>>();
  readonly #classNames = new Map<string, string>();
  #chains: Chain[] = [];
  #nextTick = -Infinity;

  constructor(options: RepairerOptions) {
    this.#options = options;
    this.#rejoiner = new Rejoiner(options.scale, options.roads);
    this.#silentSeconds = Math.max(SILENT_SECONDS, SILENT_STEPS * options.scale.stepSeconds);
  }

  get openPieces(): Piece[] {
    return this.#chains.flatMap(({ pieces }) => pieces);
  }

  get parked(): Parked[] {
    const all = [...this.#tracks.values()].flatMap((tracks) => [...tracks.values()]);
    return all.flatMap((track) => (track instanceof Chain ? [] : { ...track }));
  }

  /** Passes over a track's rows for as long as it stays where it is. */
  park(parked: Parked): void {
    this.#tracksOf(parked.source).set(parked.id, { ...parked });
  }

  addRow({ source = "", id, x, y, width, height, class: kinds }: Detections, row: number, t: number): void {
    this.add(
      source,
      id[row],
      t,
      x[row],
      y[row],
      width?.[row] ?? Number.NaN,
      height?.[row] ?? Number.NaN,
      kinds?.[row] ?? "",
    );
  }

  /** Takes one row. `x` and `y` are the centre of its box, and a missing size is NaN. */
  add(source: string, id: string, t: number, x: number, y: number, width: number, height: number, kind: string): void {
    if (t >= this.#nextTick) this.advance(t);
    const { scale } = this.#options;
    const boxed = width > 0 && height > 0;
    const ground = boxed ? y + scale.foot * height : y;
    const tracks = this.#tracksOf(source);
    let chain = tracks.get(id);
    if (chain && !(chain instanceof Chain) && sizesBetween(scale, chain.x, chain.y, x, ground) < UNPARKED_SIZES) {
      chain.seen = t;
      return;
    }
    if (!(chain instanceof Chain)) {
      chain = new Chain({ source, id, start: t, end: t });
      tracks.set(id, chain);
      this.#chains.push(chain);
    } else if (t <= chain.trail.end) return;
    const size = sizeAt(scale, x, ground);
    chain.trail.add(t, x, ground, boxed ? Math.log((width * height) / (size * size)) / 2 : 0, size);
    chain.lastPiece.end = t;
    if (kind === "") return;
    const name = this.#classNames.get(kind) ?? this.#learnClass(kind);
    chain.votes.set(name, (chain.votes.get(name) ?? 0) + 1);
  }

  /** Makes the decisions that are due by `time`. */
  advance(time: number): void {
    while (this.#nextTick <= time && this.#chains.length > 0) {
      this.#tick(this.#nextTick);
      this.#nextTick += TICK_SECONDS;
    }
    if (this.#nextTick > time) return;
    this.#forgetParked(time);
    this.#nextTick = (Math.floor(time / TICK_SECONDS) + 1) * TICK_SECONDS;
  }

  /** Closes every chain. Rows may follow, from any time. */
  finish(): void {
    this.advance(this.#nextTick + this.#silentSeconds + SETTLING_SECONDS + TICK_SECONDS);
    for (const chain of this.#chains.splice(0)) this.#options.onClose(chain);
    this.#tracks.clear();
    this.#nextTick = -Infinity;
  }

  #tracksOf(source: string): Map<string, Chain | Parked> {
    const tracks = this.#tracks.get(source) ?? new Map();
    if (tracks.size === 0) this.#tracks.set(source, tracks);
    return tracks;
  }

  #learnClass(spelling: string): string {
    if (this.#classNames.size >= MOST_CLASS_NAMES) this.#classNames.clear();
    const name = className(spelling, this.#options.classes);
    this.#classNames.set(spelling, name);
    return name;
  }

  #tick(now: number): void {
    const { scale, onTick } = this.#options;
    for (const chain of this.#chains) {
      if (chain.live && now - chain.trail.end > this.#silentSeconds) this.#release(chain);
      const rest = splitSwap(chain, scale);
      if (rest) {
        this.#chains.push(rest);
        if (rest.live) this.#hold(rest);
        chain.shape = emptyShape();
      }
      chain.trail.extendShape(chain.shape, scale);
    }
    tallyCarried(
      this.#chains.filter(({ live }) => live),
      scale,
    );
    this.#rejoin(now);
    onTick?.(this.#chains);
    this.#chains = this.#chains.filter((chain) => !this.#closeIfDue(chain, now));
    this.#forgetParked(now);
  }

  #rejoin(now: number): void {
    const starts = this.#chains.filter(({ settled }) => !settled);
    const due = starts.filter(({ trail }) => now - trail.start >= this.#settlingSeconds);
    if (due.length === 0) return;
    const ended = this.#chains.filter(({ live }) => !live);
    const before = ended.length > 0 ? this.#rejoiner.match(ended, starts) : undefined;
    // Latest first, so that a chain has taken in its own sequel before it is taken in.
    for (const next of due.sort((a, b) => b.trail.start - a.trail.start)) {
      next.settled = true;
      const chain = before?.get(next);
      if (!chain) continue;
      chain.absorb(next);
      chain.trail.extendShape(chain.shape, this.#options.scale);
      if (chain.live) this.#hold(chain);
      this.#chains.splice(this.#chains.indexOf(next), 1);
    }
  }

  get #settlingSeconds(): number {
    return SETTLING_SECONDS - SILENT_SECONDS + this.#silentSeconds;
  }

  #closeIfDue(chain: Chain, now: number): boolean {
    const { trail, shape, lastPiece } = chain;
    const parked = chain.live && now - shape.t[shape.t.length - 1] > PARKED_SECONDS;
    const gone = !chain.live && now - trail.end > this.#rejoiner.patience(chain) + this.#settlingSeconds;
    if (!parked && !gone && now + TICK_SECONDS - trail.start <= LONGEST_WAIT_SECONDS) return false;
    if (chain.live) this.#release(chain);
    if (parked) {
      const last = trail.t.length - 1;
      this.park({ source: lastPiece.source, id: lastPiece.id, x: trail.x[last], y: trail.y[last], seen: trail.end });
    }
    this.#options.onClose(chain);
    return true;
  }

  /** Sends the rows of the chain's last id to it. */
  #hold(chain: Chain): void {
    this.#tracksOf(chain.lastPiece.source).set(chain.lastPiece.id, chain);
  }

  #release(chain: Chain): void {
    chain.live = false;
    this.#tracks.get(chain.lastPiece.source)?.delete(chain.lastPiece.id);
  }

  #forgetParked(now: number): void {
    if (now % 60 >= TICK_SECONDS && this.#chains.length > 0) return;
    for (const [source, tracks] of this.#tracks) {
      for (const [id, track] of tracks)
        if (!(track instanceof Chain) && now - track.seen > PARKED_SECONDS) tracks.delete(id);
      if (tracks.size === 0) this.#tracks.delete(source);
    }
  }
}

/** Something that has been reported as parked, and is still being tracked. */
export interface Parked {
  readonly source: string;
  readonly id: string;
  readonly x: number;
  readonly y: number;
  seen: number;
}
