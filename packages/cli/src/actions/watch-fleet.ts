import { existsSync } from "node:fs";
import { readdir } from "node:fs/promises";
import { basename, join } from "node:path";
import { fileError } from "@trajnet/datasets/node";
import { InputError } from "@trajnet/preprocess";
import { watchTraffic } from "@trajnet/traffic";
import type { WatchFlags } from "../commands/watch.js";
import { readSite } from "../files/site.js";
import { openBroker } from "../fleet/broker.js";
import { connectTo } from "../fleet/connect.js";
import { type Camera, follow } from "../fleet/follow.js";
import { Worker } from "../fleet/worker.js";
import { stopSignal } from "../terminal/stop-signal.js";

export async function watchFleet(flags: WatchFlags): Promise<void> {
  if (flags.nats === undefined || flags.sites === undefined)
    throw new InputError("A fleet needs both --nats and --sites.");
  const cameras = await readCameras(flags.sites);
  // A bad option or model stops the worker now, and not again and again at each takeover.
  for (const { site } of cameras) await watchTraffic(site, flags);
  const connection = await connectTo(flags.nats, flags);
  try {
    const broker = await openBroker(connection);
    await new Worker(broker, cameras, (camera, stop) => follow(camera, broker, flags, stop)).run(stopSignal());
  } finally {
    await connection.close();
  }
}

async function readCameras(folder: string): Promise<Camera[]> {
  const entries = await readdir(folder).catch((error) =>
    Promise.reject(fileError(error, `The folder ${folder}`, "read")),
  );
  const cameras: Camera[] = [];
  for (const entry of entries.filter((each) => !each.startsWith(".")).sort()) {
    const name = basename(entry, ".json");
    const path = name === entry ? join(folder, entry, "site.json") : join(folder, entry);
    if (!existsSync(path)) continue;
    if (!/^[\w-]+$/.test(name))
      throw new InputError(`${path}: a camera's name may hold only letters, digits, - and _.`);
    if (cameras.some((other) => other.name === name))
      throw new InputError(`${folder} holds two sites for the camera ${name}.`);
    cameras.push({ name, site: await readSite(path) });
  }
  if (cameras.length === 0) throw new InputError(`${folder} holds no CAMERA.json and no CAMERA/site.json.`);
  return cameras;
}
