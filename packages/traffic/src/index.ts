export { ALERT_KINDS, type Alert, type AlertKind } from "./alerts/alert.js";
export { describeEdit, type Edit } from "./site/edits.js";
export type { Leg, Position, Route, Scale, Site } from "./site.js";
export { type RoadUser, UNCOUNTED_REASONS, type UncountedReason, type Vehicle } from "./vehicle.js";
