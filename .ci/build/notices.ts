import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import type { Options } from "tsup";
import { manifestIn } from "./packages.js";

type Plugin = NonNullable<Options["esbuildPlugins"]>[number];

/** Writes the licences of the packages that a bundle holds to a file beside it. */
export function writeNotices(outDir: string): Plugin {
  return {
    name: "notices",
    setup: (build) =>
      build.onEnd(({ metafile }) => {
        const paths = Object.keys(metafile?.inputs ?? {});
        const folders = new Set(paths.flatMap((path) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path) ?? []));
        if (folders.size === 0) return;
        mkdirSync(outDir, { recursive: true });
        writeFileSync(`${outDir}/NOTICES.txt`, [...folders].map(noticeOf).join("\n\n"));
      }),
  };
}

function noticeOf(folder: string): string {
  const { name, version, license } = manifestIn(folder);
  const files = readdirSync(folder).filter((file) => /^licen[cs]e/i.test(file));
  return [`${name} ${version} (${license})`, ...files.map((file) => readFileSync(`${folder}/${file}`, "utf8"))].join(
    "\n\n",
  );
}
