// Learns a simulated junction from a short recording, and then follows it live, printing alerts and 15-minute counts.
import { simulateDetections } from "@trajnet/datasets";
import { learnSite, watchTraffic } from "@trajnet/traffic";

const recording = simulateDetections({ seconds: 900, fps: 10, seed: 1 });
const site = await learnSite(recording.batches, { fps: 10, north: recording.north, timeZone: "America/Toronto" });
const watcher = await watchTraffic(site, { camera: "main-street", start: "2025-06-03T07:00" });

// In a tracker's own loop, call watcher.pushFrame({ frame, objects }) instead.
for (const batch of simulateDetections({ seconds: 2000, fps: 10, seed: 2 }).batches) {
  for (const event of watcher.push([batch])) {
    if (event.type === "alert") console.log(`${event.time}  track ${event.track_ids.join(" ")}: ${event.message}`);
    if (event.type === "bin") console.log(`${event.start}  ${event.motor_vehicles} vehicles in 15 minutes`);
  }
}
