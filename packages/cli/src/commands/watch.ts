import { type Command, Option } from "commander";
import { addReadingOptions } from "../files/reading-options.js";
import { classesOption, type SiteFlags } from "./count.js";

export interface WatchFlags extends SiteFlags {
  readonly site?: string;
  readonly camera?: string;
  readonly nats?: string;
  readonly sites?: string;
  readonly natsCreds?: string;
  readonly natsCa?: string;
  readonly natsCert?: string;
  readonly natsKey?: string;
}

const EXAMPLES = `
Reads CSV rows or JSON lines, and writes one JSON line for each vehicle, 15-minute bin and alert. A blank line says
that the camera is up and the road is empty. Ctrl-C ends the open vehicles and the last bin, and then stops.

With --nats, rows come from the subjects trajnet.rows.CAMERA, and events go to trajnet.events.CAMERA.TYPE. A user and
password, or a token, go in NATS_USER and NATS_PASSWORD, in NATS_TOKEN, or in the URL.

Examples:
  python tracker.py | trajnet watch --site report/site.json --camera main-street
  trajnet watch --site report/site.json --start 2025-06-03T07:00 < tracks.csv
  trajnet watch --nats nats://localhost:4222 --sites sites/`;

export function addWatch(program: Command): void {
  const command = program
    .command("watch")
    .description("count and raise alerts live, from standard input or from many cameras on NATS")
    .optionsGroup("One camera:")
    .addOption(new Option("--site <file>", "the site.json that trajnet count wrote").conflicts("sites"))
    .addOption(
      new Option("--camera <name>", "the name in each event (default: from the site's path)").conflicts("sites"),
    )
    .optionsGroup("A fleet:")
    .option("--nats <url>", "a server with JetStream; tls://HOST insists on TLS")
    .option("--sites <folder>", "holds CAMERA.json or CAMERA/site.json for each camera")
    .option("--nats-creds <file>", "a .creds file")
    .option("--nats-ca <file>", "the certificate authority to trust")
    .option("--nats-cert <file>", "this worker's certificate")
    .option("--nats-key <file>", "this worker's private key")
    .optionsGroup("Both:")
    .option(
      "--start <time>",
      "the time of frame 0, as 2025-06-03T07:00 (default: the rows' own clock, or their arrival)",
    )
    .option("--time-zone <zone>", "as America/Toronto or +02:00 (default: the site's, or UTC)")
    .addOption(classesOption())
    .addHelpText("after", EXAMPLES)
    .action(async (flags: WatchFlags) => {
      if (flags.nats === undefined && flags.sites === undefined)
        await (await import("../actions/watch.js")).watch(flags);
      else await (await import("../actions/watch-fleet.js")).watchFleet(flags);
    });
  addReadingOptions(command, "feed");
}
