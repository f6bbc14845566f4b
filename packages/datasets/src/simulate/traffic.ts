import type { Random } from "@trajnet/preprocess";
import { APPROACHES, laneRoute, offRoadRoute, type Route, STOP_LINE, type Turn, wrongWayRoute } from "./roads.js";

const ANOMALIES = ["wrong-way", "off-road", "u-turn", "stopped"] as const;

/** A kind of vehicle: its share of the traffic, and its size in metres. */
export interface Body {
  readonly class: string;
  readonly share: number;
  readonly length: number;
  readonly width: number;
  readonly height: number;
}

export interface Vehicle {
  readonly number: number;
  readonly body: Body;
  readonly route: Route;
  readonly anomaly?: (typeof ANOMALIES)[number];
  /** Metres right of its lane's middle. */
  readonly offset: number;
  readonly cruisingSpeed: number;
  /** Its queue, and the phase of the signal that lets it go. Neither holds a vehicle that has left the rules. */
  readonly lane?: number;
  readonly phase?: number;
  /** Metres along its route. */
  along: number;
  speed: number;
  /** Seconds that it will still stand on its way out. */
  stall: number;
  /** The moment at which it was nearest the junction's middle. */
  time?: number;
}

export const BODIES: readonly Body[] = [
  { class: "car", share: 0.84, length: 4.5, width: 1.8, height: 1.5 },
  { class: "truck", share: 0.09, length: 8, width: 2.4, height: 3.2 },
  { class: "bus", share: 0.03, length: 12, width: 2.5, height: 3.1 },
  { class: "motorcycle", share: 0.04, length: 2.1, width: 0.8, height: 1.5 },
];
const CHOICES: readonly { turn: Turn; lane: number; share: number }[] = [
  { turn: "L", lane: 0, share: 0.24 },
  { turn: "T", lane: 1, share: 0.34 },
  { turn: "T", lane: 2, share: 0.18 },
  { turn: "R", lane: 2, share: 0.24 },
];
/** Seconds into the cycle at which each phase is green: north-south lefts, the rest, and then the same for east-west. */
const GREEN = [
  [0, 8],
  [11, 27],
  [30, 38],
  [41, 57],
];
const CYCLE_SECONDS = 60;
// Treiber's intelligent driver model, in metres and seconds.
const [ACCELERATION, BRAKING, HARD_BRAKING, HEADWAY, STANDING_GAP] = [2, 2.5, 4.5, 1.1, 2];
const STALL = { seconds: 45, metresPastMiddle: 24 };
const ENTRY_ROOM_METRES = 16;
const JUNCTION_METRES = 20;

function pick<Item extends { share: number }>(items: readonly Item[], random: Random): Item {
  let left = random.uniform();
  for (const item of items) {
    left -= item.share;
    if (left < 0) return item;
  }
  return items[0];
}

/** The vehicles at a signalled crossroads. They arrive at random, follow one another, and queue at red. */
export class Traffic {
  vehicles: Vehicle[] = [];
  private seconds = 0;
  private arrived = 0;
  private anomalies = 0;
  private nextArrival = 0;
  /** Those that find their lane full, and wait out of sight. */
  private readonly waiting: Vehicle[] = [];
  private readonly routes = new Map<string, Route>();

  constructor(
    private readonly random: Random,
    private readonly vehiclesPerHour: number,
    private readonly anomaliesPerHour: number,
  ) {}

  /** Moves everything on, and returns the vehicles that have left. */
  advance(seconds: number): Vehicle[] {
    this.seconds += seconds;
    while (this.nextArrival <= this.seconds) {
      this.nextArrival -= (Math.log(1 - this.random.uniform()) * 3600) / this.vehiclesPerHour;
      this.waiting.push(this.newVehicle());
    }
    const free = this.waiting.findIndex(({ lane }) =>
      this.vehicles.every((other) => other.lane !== lane || other.along > ENTRY_ROOM_METRES),
    );
    if (free >= 0) this.vehicles.push(...this.waiting.splice(free, 1));

    this.vehicles.forEach((vehicle, place) => {
      vehicle.speed = Math.max(0, vehicle.speed + seconds * this.acceleration(vehicle, place));
      vehicle.along += seconds * vehicle.speed;
      if (vehicle.along >= vehicle.route.middle) vehicle.time ??= this.seconds;
      if (vehicle.time !== undefined && vehicle.speed < 0.2) vehicle.stall -= seconds;
    });
    const hasLeft = ({ along, route }: Vehicle): boolean => along >= route.east.length - 1;
    const left = this.vehicles.filter(hasLeft);
    if (left.length > 0) this.vehicles = this.vehicles.filter((vehicle) => !hasLeft(vehicle));
    return left;
  }

  private newVehicle(): Vehicle {
    const { random } = this;
    const isDue = this.anomalies + 0.5 < (this.seconds * this.anomaliesPerHour) / 3600;
    const anomaly = isDue ? ANOMALIES[this.anomalies++ % ANOMALIES.length] : undefined;
    const approach = random.integer(APPROACHES.length);
    const { turn, lane } = anomaly === "u-turn" ? { turn: "U" as const, lane: 0 } : pick(CHOICES, random);
    const key = `${approach}${turn}${lane}`;
    if (!this.routes.has(key)) this.routes.set(key, laneRoute(approach, turn, lane));
    const stray =
      anomaly === "wrong-way" ? wrongWayRoute(approach) : anomaly === "off-road" ? offRoadRoute(approach) : undefined;
    return {
      number: ++this.arrived,
      body: anomaly ? BODIES[0] : pick(BODIES, random),
      route: stray ?? (this.routes.get(key) as Route),
      anomaly,
      offset: 0.3 * random.normal(),
      cruisingSpeed: 10.5 + 4 * random.uniform(),
      lane: stray ? undefined : 3 * approach + lane,
      phase: stray ? undefined : 2 * (approach % 2) + Math.min(lane, 1),
      along: 0,
      speed: 9,
      stall: anomaly === "stopped" ? STALL.seconds : 0,
      time: undefined,
    };
  }

  private acceleration(vehicle: Vehicle, place: number): number {
    const { along, speed, route, body, phase } = vehicle;
    const closing = (gap: number, otherSpeed: number): number => {
      const wanted =
        STANDING_GAP +
        Math.max(0, speed * HEADWAY + (speed * (speed - otherSpeed)) / (2 * Math.sqrt(ACCELERATION * BRAKING)));
      return (wanted / Math.max(gap, 0.1)) ** 2;
    };
    let pressure = 0;
    for (let i = place - 1; i >= 0; i--) {
      const ahead = this.vehicles[i];
      const sharesLane = ahead.lane === vehicle.lane && (ahead.route === route || ahead.along < STOP_LINE + 5);
      // Others pass a vehicle that has stalled.
      if (!sharesLane || (ahead.anomaly === "stopped" && ahead.time !== undefined)) continue;
      pressure = closing(ahead.along - along - (ahead.body.length + body.length) / 2, ahead.speed);
      break;
    }
    const toLine = STOP_LINE - along - body.length / 2;
    const inCycle = this.seconds % CYCLE_SECONDS;
    const isRed = phase !== undefined && (inCycle < GREEN[phase][0] || inCycle >= GREEN[phase][1]);
    if (isRed && 2 * HARD_BRAKING * toLine > speed * speed) pressure = Math.max(pressure, closing(toLine + 1, 0));
    if (vehicle.stall > 0) pressure = Math.max(pressure, closing(route.middle + STALL.metresPastMiddle - along, 0));
    const toBend = Math.max(0, Math.abs(along - route.middle) - JUNCTION_METRES / 2);
    const wantedSpeed = Math.min(vehicle.cruisingSpeed, route.bendSpeed + toBend / 3);
    return Math.max(-2 * HARD_BRAKING, ACCELERATION * (1 - (speed / wantedSpeed) ** 4 - pressure));
  }
}
