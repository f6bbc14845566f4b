import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { batches, framesOf } from "../../traffic/test/short-study.js";
import { scratchFolder, trajnet } from "./trajnet.js";
import { csv, eventsIn, START, sitesFolder, startTrajnet } from "./watching.js";

const PATIENTLY = { timeout: 150_000, interval: 200 };
const watch = () => ["watch", "--site", join(sitesFolder("elm"), "elm.json"), ...START];
const lines = csv.trim().split("\n");
const brief = (events) => events.map(({ id, movement, motor_vehicles }) => `${id} ${movement ?? motor_vehicles}`);
const counted = (events) => events.filter(({ type, movement }) => type === "vehicle" && movement !== null).length;
const binned = (events) => events.reduce((sum, event) => sum + (event.motor_vehicles ?? 0), 0);

function expected() {
  const events = eventsIn(trajnet(watch(), { input: csv }).stdout);
  expect(counted(events)).toBeGreaterThan(100);
  return events;
}

test("malformed lines are reported and skipped", () => {
  const input = lines.toSpliced(500, 0, "12,oops", "", "\u0000\u00ff", "240,9,twelve,1,1,1,1,car").join("\r\n");
  const { status, stdout, stderr } = trajnet(watch(), { input });
  expect([status, eventsIn(stdout)]).toEqual([0, expected()]);
  expect(stderr).toMatch(/line 501.*line 503.*line 504.*twelve/s);
  expect(expected()[0].camera).toBe("elm");
});

test("JSON lines give the same events as CSV rows", () => {
  const input = framesOf(batches)
    .map((frame) => JSON.stringify(frame))
    .join("\n");
  expect(brief(eventsIn(trajnet(watch(), { input }).stdout))).toEqual(brief(expected()));
});

test("the Python example's frames give the same events", () => {
  const path = join(scratchFolder(), "camera.csv");
  writeFileSync(path, csv);
  const example = fileURLToPath(new URL("../../../examples/tracker.py", import.meta.url));
  const input = execFileSync("python3", [example, path], { maxBuffer: 2 ** 28 });
  expect(eventsIn(trajnet(watch(), { input }).stdout)).toEqual(expected());
});

test("Ctrl-C gives the vehicles in view and the part of the bin, and exits with 0", async () => {
  const { child, output, ended } = startTrajnet(watch());
  const some = `${lines.slice(0, 3000).join("\n")}\n`;
  child.stdin.write(`${some}oops\n999,1,1`);
  await expect.poll(() => output.stderr, PATIENTLY).toMatch(/line 3001/);
  child.kill("SIGINT");
  expect(await ended).toBe(0);
  const events = eventsIn(output.stdout);
  expect(events).toEqual(eventsIn(trajnet(watch(), { input: some }).stdout));
  expect(events.at(-1).coverage).toBeLessThan(1);
  expect(binned(events)).toBe(counted(events));
});

test("a slow reader holds the input back and loses nothing", async () => {
  const { child, output, ended } = startTrajnet(watch());
  const rounds = 12;
  const input = [lines[0], ...Array(rounds).fill(lines.slice(1).join("\n"))].join("\n");
  child.stdout.pause();
  child.stdin.end(input);
  await expect.poll(() => output.stderr, PATIENTLY).toMatch(/restarted/);
  await sleep(5000);
  expect(child.stdin.writableFinished).toBe(false);
  child.stdout.resume();
  expect(await ended).toBe(0);
  const events = eventsIn(output.stdout);
  expect([counted(events), binned(events)]).toEqual(Array(2).fill(rounds * counted(expected())));
});

test("a reader that goes away ends the command quietly", async () => {
  const { child, output, ended } = startTrajnet(watch());
  child.stdout.destroy();
  child.stdin.on("error", () => "It has stopped reading.").write(csv);
  expect([await ended, output.stderr]).toEqual([0, ""]);
});

test("a feed that falls silent still gives the vehicles that were in view", async () => {
  const { child, output } = startTrajnet(watch());
  const [, id] = lines[1].split(",");
  child.stdin.write(`${lines.slice(0, 2).join("\n")}\n`);
  await expect.poll(() => output.stdout, PATIENTLY).toContain(`"track_ids":["${id}"]`);
});
