// The three ways in which a folder becomes a web site, and a browser to visit it.
import { join } from "node:path";
import { build, createServer } from "vite";
import { onTestFinished } from "vitest";
import { launchChromium, serveFolder } from "../../bench/harness/chromium.js";

const settings = (root) => ({ root, configFile: false, logLevel: "error" });

export const SERVERS = {
  "a plain file server": serveFolder,
  "Vite's dev server": async (root) => {
    const server = { host: "127.0.0.1", port: 0 };
    return (await createServer({ ...settings(root), cacheDir: join(root, ".vite"), server })).listen();
  },
  "Vite's build": async (root) => {
    await build(settings(root));
    return serveFolder(join(root, "dist"));
  },
};

/** Opens a site for the rest of the test. `failure` rejects once the page throws, or fails to load something. */
export async function visit(server, path = "") {
  const browser = await launchChromium();
  onTestFinished(() => Promise.all([browser.close(), server.close()]));
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
  page.setDefaultTimeout(120_000);
  const failure = new Promise((_, reject) => {
    page.on("pageerror", reject);
    page.on("console", (message) => {
      const { url } = message.location();
      if (message.type() === "error" && !url.endsWith("favicon.ico")) reject(new Error(`${message.text()} ${url}`));
    });
  });
  const logged = new Promise((resolve) => page.on("console", (line) => line.type() === "log" && resolve(line.text())));
  failure.catch(() => {});
  await page.goto(server.resolvedUrls.local[0] + path);
  return { page, failure, firstLog: () => Promise.race([logged, failure]) };
}
