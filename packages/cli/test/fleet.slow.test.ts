import { execSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { jetstream, jetstreamManager } from "@nats-io/jetstream";
import { Kvm } from "@nats-io/kv";
import { connect } from "@nats-io/transport-node";
import { expect, onTestFinished } from "vitest";
import { testNeeding } from "../../preprocess/test/shared-data.js";
import { scratchFolder, trajnet } from "./trajnet.js";
import { csv, eventsIn, START, sitesFolder, started, startTrajnet } from "./watching.js";

const natsTest = testNeeding("nats-server", execSync("command -v nats-server || true").length > 0);
const PATIENTLY = { timeout: 150_000, interval: 250 };

/** A server on loopback, on a free port unless one is given. */
async function startServer(store, { port = -1, args = [] } = {}) {
  const server = started("nats-server", ["-a", "127.0.0.1", "-p", String(port), "-js", "-sd", store, ...args]);
  await expect.poll(() => server.output.stderr, PATIENTLY).toMatch(/Server is ready/);
  return { ...server, port: Number(/client connections on 127.0.0.1:(\d+)/.exec(server.output.stderr)[1]) };
}

const watchedBy = ({ output }) =>
  output.stderr
    .split("\n")
    .reduce((held, line) => held + line.startsWith("Watching") - line.startsWith("No longer"), 0);

natsTest(
  "20 cameras lose no vehicle and count none twice, though a worker is killed and the server restarts",
  async () => {
    const cameras = Array.from({ length: 20 }, (_, i) => `camera-${i}`);
    const [sites, store] = [sitesFolder(...cameras), scratchFolder()];
    const [header, ...rows] = csv.trim().split("\n");
    // Two last rows, long after the rest, close every vehicle and bin.
    const all = [...rows, "15000,end,5,5,9,9,1,car", "15001,end,5,5,9,9,1,car"];
    const expected = eventsIn(
      trajnet(["watch", "--site", join(sites, "camera-0.json"), ...START], { input: [header, ...all].join("\n") })
        .stdout,
    ).filter(({ type, start, track_ids }) => (type === "bin" ? start < "2025-06-03T07:45" : track_ids[0] !== "end"));

    expect(expected.length).toBeGreaterThan(100);

    let server = await startServer(store);
    const url = `nats://127.0.0.1:${server.port}`;
    const client = await connect({ servers: url, maxReconnectAttempts: -1, reconnectTimeWait: 200 });
    onTestFinished(() => client.close());
    await new Kvm(client).create("trajnet-leases", { ttl: 6000 });
    const startWorker = () => startTrajnet(["watch", "--nats", url, "--sites", sites, ...START]);
    const workers = [startWorker(), startWorker()];
    await expect.poll(() => workers.map(watchedBy), PATIENTLY).toEqual([10, 10]);

    const [stream, manager] = [jetstream(client), await jetstreamManager(client)];
    const published = async () => (await manager.streams.info("TRAJNET_EVENTS")).state.messages;
    /** Each camera cuts its rows into messages of another size, and only its first holds the header. */
    const send = (from, to) =>
      Promise.all(
        cameras.map(async (camera, i) => {
          const some = [header, ...all].slice(Math.round(from * (all.length + 1)), Math.round(to * (all.length + 1)));
          for (let at = 0; at < some.length; at += 80 + 7 * i) {
            await stream.publish(`trajnet.rows.${camera}`, some.slice(at, at + 80 + 7 * i).join("\n"), {
              timeout: 60_000,
            });
          }
        }),
      );
    const reach = (share) =>
      expect.poll(published, { ...PATIENTLY, interval: 10 }).toBeGreaterThan(share * 20 * expected.length);

    await Promise.all([send(0, 0.4), reach(0.1).then(() => workers[0].child.kill("SIGKILL"))]);
    await expect.poll(() => watchedBy(workers[1]), PATIENTLY).toBe(20);
    workers[0] = startWorker();
    await expect.poll(() => workers.map(watchedBy), PATIENTLY).toEqual([10, 10]);
    // The workers are paused while rows pile up, so that the server is sure to die under work in progress.
    for (const { child } of workers) child.kill("SIGSTOP");
    await send(0.4, 0.8);
    for (const { child } of workers) child.kill("SIGCONT");
    await reach(0.45);
    server.child.kill("SIGKILL");
    await server.ended;
    server = await startServer(store, { port: server.port });
    await expect.poll(() => published().then(Boolean), PATIENTLY).toBe(true);
    await send(0.8, 1);

    await expect.poll(published, PATIENTLY).toBeGreaterThanOrEqual(20 * expected.length);
    for (const { child } of workers) child.kill("SIGTERM");
    expect(await Promise.all(workers.map(({ ended }) => ended))).toEqual([0, 0]);
    const events = [];
    for await (const message of await (await stream.consumers.get("TRAJNET_EVENTS")).consume()) {
      events.push(message.json());
      expect(message.subject).toBe(`trajnet.events.${events.at(-1).camera}.${events.at(-1).type}`);
      if (message.info.pending === 0) break;
    }
    const byId = (some) => some.toSorted((a, b) => a.id.localeCompare(b.id));
    for (const camera of cameras) {
      const own = expected.map((event) => ({ ...event, camera, id: event.id.replace("camera-0", camera) }));
      expect(byId(events.filter((event) => event.camera === camera))).toEqual(byId(own));
    }
  },
);

natsTest(
  "a worker takes a password and TLS, survives a bad message, ends a silent camera's vehicles, and prints no secret",
  async () => {
    const [sites, folder] = [sitesFolder("elm"), scratchFolder()];
    const [cert, key] = ["cert.pem", "key.pem"].map((name) => join(folder, name));
    execSync(
      `openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=test -addext subjectAltName=DNS:localhost,IP:127.0.0.1 -out ${cert} -keyout ${key}`,
      { stdio: "ignore" },
    );
    const password = "12/s3cr@t#";
    const args = [
      "--user",
      "ann",
      "--pass",
      password,
      "--tlsverify",
      "--tlscert",
      cert,
      "--tlskey",
      key,
      "--tlscacert",
      cert,
    ];
    const host = `127.0.0.1:${(await startServer(folder, { args })).port}`;
    const tls = ["--nats-ca", cert, "--nats-cert", cert, "--nats-key", key];
    const worker = (url, more = tls, options = {}) =>
      startTrajnet(["watch", "--nats", url, "--sites", sites, ...more], options);

    const notCreds = join(folder, "user.creds");
    writeFileSync(notCreds, "s3cr");
    const refusals = [
      [/Authorization Violation/i, `tls://ann:wrong-s3cr@${host}`],
      [/certificate/, `tls://ann:${password}@${host}`, []],
      [/not a URL/, `http://${host}/s3cr`],
      [/credentials/, `tls://${host}`, [...tls, "--nats-creds", notCreds]],
    ];
    for (const [cause, ...rest] of refusals) {
      const { ended, output } = worker(...rest);
      expect([await ended, output.stderr]).toEqual([2, expect.stringMatching(cause)]);
      expect(output.stderr + output.stdout).not.toMatch(/s3cr|\n./);
    }

    const workers = [worker(`tls://ann:${password}@${host}`)];
    await expect.poll(() => watchedBy(workers[0]), PATIENTLY).toBe(1);
    workers.push(worker(host, tls, { env: { ...process.env, NATS_USER: "ann", NATS_PASSWORD: password } }));
    workers[0].child.kill("SIGINT");
    await expect.poll(() => watchedBy(workers[1]), PATIENTLY).toBe(1);

    const client = await connect({
      servers: host,
      user: "ann",
      pass: password,
      tls: { caFile: cert, certFile: cert, keyFile: key },
    });
    onTestFinished(() => client.close());
    const vehicles = client.subscribe("trajnet.events.elm.vehicle", { max: 1 });
    for (const message of ["a,b,c\n1,2,3", '{"frame":1,"id":"Süd\\r\\n1","x":900,"y":500}']) {
      await jetstream(client).publish("trajnet.rows.elm", message);
    }
    for await (const message of vehicles) expect(message.json().movement).toBeNull();
    expect(workers[1].output.stderr).toMatch(/elm: /);
    expect(workers.map(({ output }) => output.stderr + output.stdout).join()).not.toMatch(/s3cr/);
  },
);

natsTest("tls:// sends no password to a server without TLS", async () => {
  const { port } = await startServer(scratchFolder());
  const { status, stderr } = trajnet([
    "watch",
    "--nats",
    `tls://ann:s3cr@127.0.0.1:${port}`,
    "--sites",
    sitesFolder("elm"),
  ]);
  expect([status, stderr]).toEqual([2, expect.stringMatching(/tls/i)]);
});
