import { BIN_SECONDS, DAY_SECONDS } from "../clock/clock.js";
import { coverageOf, type Period } from "../clock/recording.js";
import { type Bin, binStartOf, OpenBins } from "../count/bins.js";
import type { CountedVehicle } from "../count/counted-vehicle.js";

/** A feed that sends nothing at all for this long is taken to have been down, not to be watching an empty road. */
const SILENT_SECONDS = 300;

/** The bins that are not yet final, as plain JSON. All numbers are moments. */
export interface BinsState {
  /** When the present recording began, the start of its next bin to close, and how far the feed has been heard. */
  from: number;
  next: number;
  heard: number;
  /** Whether the feed has been down since `heard`. */
  down: boolean;
  outages: Period[];
  readonly open: readonly Bin[];
}

/** A final bin, and the first moment that it accounts for. */
export interface ClosedBin extends Bin {
  readonly from: number;
}

/** Closes a live feed's bins as time passes, each with the share of it for which the feed was heard. */
export class LiveBins {
  readonly #state: BinsState;
  readonly #open: OpenBins;

  static begin(from: number): BinsState {
    return { from, next: binStartOf(from), heard: from, down: false, outages: [], open: [] };
  }

  constructor(state: BinsState) {
    this.#state = structuredClone(state);
    this.#open = new OpenBins(state.open);
  }

  get state(): BinsState {
    return structuredClone({ ...this.#state, open: this.#open.all() });
  }

  /** The start of the earliest bin that can still take a vehicle. */
  get next(): number {
    return this.#state.next;
  }

  add(vehicle: CountedVehicle): void {
    this.#open.add(vehicle);
  }

  /** Notes that the feed was alive from `since` to `until`. */
  hear(since: number, until: number): void {
    const state = this.#state;
    if (state.down && since > state.heard) state.outages.push({ start: state.heard, end: since });
    state.down = false;
    state.heard = Math.max(state.heard, until);
  }

  /** Notes that nothing has been heard, up to `moment`. */
  listen(moment: number): void {
    this.#state.down ||= moment - this.#state.heard >= SILENT_SECONDS;
  }

  /** Takes up a feed after a break. If it is then outside the open bins, they close, and a new recording begins. */
  resume(moment: number): ClosedBin[] {
    const state = this.#state;
    state.down = true;
    if (moment >= state.next && moment - state.heard <= DAY_SECONDS) return [];
    const closed = this.finish();
    Object.assign(state, LiveBins.begin(moment));
    return closed;
  }

  /** Closes the bins that end by `settled`, before which no more vehicles will come. */
  closeUntil(settled: number): ClosedBin[] {
    // Until a silence is long enough to call, what it covers is unknown.
    const until = this.#state.down ? settled : Math.min(settled, this.#state.heard);
    const closed: ClosedBin[] = [];
    while (this.#state.next + BIN_SECONDS <= until) closed.push(this.#close());
    return closed;
  }

  finish(): ClosedBin[] {
    const closed: ClosedBin[] = [];
    while (this.#state.next < this.#state.heard || this.#open.all().length > 0) closed.push(this.#close());
    return closed;
  }

  #close(): ClosedBin {
    const state = this.#state;
    const bin = this.#open.close(
      state.next,
      coverageOf({ start: state.from, end: state.heard, outages: state.outages }, state.next),
    );
    state.next = bin.end;
    state.outages = state.outages.filter(({ end }) => end > state.next);
    return { ...bin, from: Math.max(bin.start, state.from) };
  }
}
