import { readdirSync, readFileSync } from "node:fs";
import { defineConfig, type Options } from "tsup";

interface Manifest {
  exports?: Record<string, unknown>;
}

/** A package's entry points are the keys of its `exports`: `./node` is built from `src/node.ts`. */
function buildOf(name: string): Options {
  const folder = `packages/${name}`;
  const { exports }: Manifest = JSON.parse(readFileSync(`${folder}/package.json`, "utf8"));
  const entries = exports ? Object.keys(exports).map((path) => (path === "." ? "index" : path.slice(2))) : ["main"];
  return {
    entry: entries.map((entry) => `${folder}/src/${entry}.ts`),
    outDir: `${folder}/dist`,
    format: exports ? ["esm", "cjs"] : ["esm"],
    target: "es2023",
    splitting: true,
    // tsup rewrites split CommonJS with a second compiler; Rollup's tree shaking emits it directly.
    treeshake: true,
    clean: true,
    silent: true,
    removeNodeProtocol: false,
    external: [/^[^./]/],
    noExternal: [/^packages\//],
  };
}

export default defineConfig(readdirSync("packages").map(buildOf));
