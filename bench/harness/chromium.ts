import { execSync } from "node:child_process";
import { type Browser, chromium } from "playwright-core";
import { type PreviewServer, preview } from "vite";

/** Starts the Chromium on the path, or the one that CHROMIUM names. */
export function launchChromium(): Promise<Browser> {
  const executablePath = process.env.CHROMIUM ?? execSync("command -v chromium", { encoding: "utf8" }).trim();
  return chromium.launch({ executablePath });
}

/** Serves a folder's files as they are, on a free local port. */
export function serveFolder(folder: string): Promise<PreviewServer> {
  return preview({
    configFile: false,
    root: folder,
    appType: "mpa",
    logLevel: "error",
    build: { outDir: folder },
    preview: { host: "127.0.0.1", port: 0 },
  });
}
