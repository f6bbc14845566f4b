import { connect, credsAuthenticator, type NatsConnection } from "@nats-io/transport-node";
import { InputError } from "@trajnet/preprocess";
import type { WatchFlags } from "../commands/watch.js";
import { readInput } from "../files/read.js";

/** All before the last @ is secret, whatever it holds, so no part of a password can be taken for the host and shown. */
const SERVER =
  /^(?:(?<scheme>nats|tls):\/\/)?(?:(?<secret>.*)@)?(?<host>(?:[\w.-]+|\[[\da-f:.]+\])(?::\d{1,5})?)\/?$/is;

function decoded(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

/** Connects, and reconnects for ever after. No message of ours holds the URL, since a password may be in it. */
export async function connectTo(urls: string, flags: WatchFlags): Promise<NatsConnection> {
  const servers = urls.split(/,(?=(?:nats|tls):\/\/)/i).map((url) => {
    const parts = SERVER.exec(url.trim())?.groups;
    if (!parts) throw new InputError("--nats is not a URL such as nats://host:4222 or tls://host:4222.");
    return parts;
  });
  const [name, ...password] = servers.find(({ secret }) => secret)?.secret.split(":") ?? [];
  const { NATS_USER, NATS_PASSWORD, NATS_TOKEN } = process.env;
  const login =
    name === undefined
      ? { user: NATS_USER, pass: NATS_PASSWORD, token: NATS_TOKEN }
      : password.length > 0
        ? { user: decoded(name), pass: decoded(password.join(":")) }
        : { token: decoded(name) };
  const [creds, ca, cert, key] = await Promise.all(
    [flags.natsCreds, flags.natsCa, flags.natsCert, flags.natsKey].map(async (path) =>
      path === undefined ? undefined : Buffer.from(await readInput(path)),
    ),
  );
  const secure = ca || cert || key || servers.some(({ scheme }) => scheme?.toLowerCase() === "tls");
  const hosts = servers.map(({ host }) => host);
  try {
    return await connect({
      ...login,
      ...(creds && { authenticator: credsAuthenticator(creds) }),
      ...(secure && { tls: { ca: ca?.toString(), cert: cert?.toString(), key: key?.toString() } }),
      servers: hosts,
      name: "trajnet",
      maxReconnectAttempts: -1,
      reconnectTimeWait: 500,
      pingInterval: 10_000,
    });
  } catch (error) {
    const cause = (error as Error).message.trim().replace(/\.$/, "");
    throw new InputError(`Could not connect to NATS at ${hosts.join(" or ")}: ${cause}.`);
  }
}
