import type { RoadUser } from "../vehicle.js";

const SPELLINGS: Readonly<Record<string, string>> = {
  car: "car cars auto automobile passenger passengercar sedan suv taxi pkw carwithtrailer",
  van: "van minivan deliveryvan delivery lgv deliveryvanwithtrailer privatevan privatevanwithtrailer",
  truck: "truck lorry hgv lkw trailer semi semitrailer truckwithtrailer truckwithsemitrailer truckbus",
  bus: "bus coach minibus",
  motorcycle: "motorcycle motorbike motorcyclist moped motor",
  bicycle: "bicycle bike cycle cyclist bicyclist bicyclistwithtrailer cargobike cargobikedriver scooterdriver escooter",
  pedestrian: "pedestrian pedestrians person people human ped walker",
  other: "ignore dog cat bird horse backpack handbag suitcase umbrella bench trafficlight stopsign firehydrant",
};

const USUAL = new Map(
  Object.entries(SPELLINGS).flatMap(([name, spellings]) => spellings.split(" ").map((spelling) => [spelling, name])),
);

/** The class of a vehicle whose rows give none. */
export const UNKNOWN_CLASS = "unknown";

const squeeze = (name: string): string => name.toLowerCase().replace(/[\s_-]/g, "");

/**
 * Our name for a tracker's class. `classes` is asked first, and a name that we don't know stays as it is. So does a
 * number: 0 is a person to one model and a car to another.
 */
export function className(spelling: string, classes: Readonly<Record<string, string>> = {}): string {
  const same = (key: string): boolean => squeeze(key) === squeeze(spelling) || Number(key) === Number(spelling);
  const name = (Object.entries(classes).find(([key]) => same(key))?.[1] ?? spelling).trim();
  return USUAL.get(squeeze(name)) ?? name;
}

/** Anything not known to be something else is taken for a motor vehicle. */
export const roadUserOf = (name: string): RoadUser =>
  name === "bicycle" || name === "pedestrian" || name === "other" ? name : "motor";

/** The class with the most votes. */
export function winner(votes: ReadonlyMap<string, number>): string {
  let [best, most] = [UNKNOWN_CLASS, 0];
  for (const [name, count] of votes) if (count > most) [best, most] = [name, count];
  return best;
}
