import { defineConfig, type Options } from "tsup";
import { writeNotices } from "./.ci/build/notices.js";
import { libraries, type Package } from "./.ci/build/packages.js";

const shared = { target: "es2025", silent: true, removeNodeProtocol: false } satisfies Options;
const ANY_PACKAGE = /^(?!packages\/)[^./]/;

/** Rollup leaves `import()` in CommonJS, where it starts Node's ESM loader and fails under Jest. */
const requireLazily: NonNullable<Options["plugins"]>[number] = {
  name: "require-lazily",
  renderChunk(code) {
    if (this.format === "cjs") return { code: code.replace(/\bimport\((".+?")\)/g, "Promise.resolve(require($1))") };
  },
};

/** ESM and CommonJS, for Node and bundlers. */
const library = ({ folder, entries }: Package): Options => ({
  ...shared,
  entry: entries.map((entry) => `${folder}/src/${entry}.ts`),
  outDir: `${folder}/dist`,
  format: ["esm", "cjs"],
  splitting: true,
  // tsup rewrites split CommonJS with a second compiler; Rollup's tree shaking emits it directly.
  treeshake: true,
  plugins: [requireLazily],
  clean: ["!standalone/**"],
  external: [ANY_PACKAGE],
});

/** Modules that hold all they need, for a page with neither a bundler nor an import map. */
const standalone = ({ folder, entries }: Package): Options => ({
  ...shared,
  entry: entries.filter((entry) => entry !== "node").map((entry) => `${folder}/src/${entry}.ts`),
  outDir: `${folder}/dist/standalone`,
  format: "esm",
  platform: "browser",
  minify: true,
  clean: true,
  noExternal: [ANY_PACKAGE],
  esbuildPlugins: [writeNotices(`${folder}/dist/standalone`)],
});

/** CommonJS that loads the libraries with `require`, since Node's ESM loader would add a sixth to a short command. */
const command: Options = {
  ...shared,
  entry: ["packages/cli/src/main.ts"],
  outDir: "packages/cli/dist",
  format: "cjs",
  shims: true,
  clean: true,
  banner: { js: "#!/usr/bin/env node" },
  external: [ANY_PACKAGE],
  esbuildOptions(options) {
    options.supported = { "dynamic-import": false };
  },
};

// The models must share the page's own tfjs, so they have no standalone build.
const selfContained = libraries.filter(({ manifest }) => !manifest.peerDependencies);

export default defineConfig([...libraries.map(library), ...selfContained.map(standalone), command]);
