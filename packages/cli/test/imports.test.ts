import { readdirSync, readFileSync } from "node:fs";
import { isBuiltin } from "node:module";
import { dirname, join, relative } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import ts from "typescript";
import { expect, test } from "vitest";

/** Data flows down this table: each package may import only the ones listed for it. */
const MAY_IMPORT = {
  preprocess: [],
  datasets: ["preprocess"],
  eval: ["preprocess"],
  engine: ["preprocess"],
  models: ["preprocess", "engine"],
  traffic: ["preprocess", "engine"],
  cli: ["preprocess", "datasets", "eval", "engine", "models", "traffic"],
};
const MAY_USE_TFJS = ["models", "cli"];

const packages = fileURLToPath(new URL("../..", import.meta.url));
const names = Object.keys(MAY_IMPORT);
const manifestOf = (name) => JSON.parse(readFileSync(join(packages, name, "package.json"), "utf8"));
const packageOf = (specifier) => /^(@[^/]+\/)?[^/]+/.exec(specifier)[0];

/** Every import of a package's source, those of types and dynamic ones included. */
function importsOf(name) {
  const folder = join(packages, name, "src");
  const files = readdirSync(folder, { recursive: true }).filter((file) => file.endsWith(".ts"));
  return files.flatMap((file) => {
    const path = join(folder, file);
    const { importedFiles } = ts.preProcessFile(readFileSync(path, "utf8"), true, true);
    return importedFiles.map(({ fileName }) => ({ file: relative(packages, path), specifier: fileName }));
  });
}

const bundle = (entryPoints, options) =>
  build({ entryPoints, bundle: true, format: "esm", write: false, outdir: "out", logLevel: "silent", ...options });

test("the table names every package", () => {
  expect(readdirSync(packages).sort()).toEqual(names.toSorted());
});

test.each(names)("%s imports only packages above it, by name, and declares each", (name) => {
  const { dependencies, peerDependencies } = manifestOf(name);
  const declared = Object.keys({ ...dependencies, ...peerDependencies });
  const allowed = (dependency) =>
    dependency.startsWith("@trajnet/")
      ? MAY_IMPORT[name].includes(dependency.slice("@trajnet/".length))
      : !dependency.startsWith("@tensorflow/") || MAY_USE_TFJS.includes(name);
  expect(declared.filter((dependency) => !allowed(dependency))).toEqual([]);

  const imports = importsOf(name);
  const strays = imports.filter(({ file, specifier }) =>
    specifier.startsWith(".")
      ? relative(name, join(dirname(file), specifier)).startsWith("..")
      : !isBuiltin(specifier) && !declared.includes(packageOf(specifier)),
  );
  expect(imports).not.toEqual([]);
  expect(strays).toEqual([]);
});

test.each(names.filter((name) => name !== "cli"))("%s needs nothing of Node outside its /node entry", async (name) => {
  const entries = Object.keys(manifestOf(name).exports).filter((entry) => entry !== "./node");
  const files = entries.map((entry) => join(packages, name, "src", `${entry === "." ? "index" : entry}.ts`));
  // A bundle for the browser fails on any of Node's modules, and these stand-ins reveal its globals.
  const define = Object.fromEntries(["process", "Buffer", "__dirname"].map((name) => [name, `NODE_GLOBAL_${name}`]));
  const { outputFiles } = await bundle(files, {
    platform: "browser",
    packages: "bundle",
    define,
    external: ["@tensorflow/*"],
  });
  const ourCode = outputFiles
    .flatMap(({ text }) => text.split(/^(?=\/\/ \S+\n)/m))
    .filter((part) => !/^\S+ \S*node_modules/.test(part));
  expect(ourCode.flatMap((part) => part.match(/NODE_GLOBAL.*/g) ?? [])).toEqual([]);
});

test("the command loads no library until a subcommand runs, and tfjs only for a backend that needs it", async () => {
  const { metafile } = await bundle([join(packages, "cli/src/main.ts")], {
    platform: "node",
    metafile: true,
    external: ["@trajnet/*"],
    packages: "external",
  });
  const loadedWith = (file) => {
    const reached = new Set([file]);
    for (const path of reached) {
      for (const next of metafile.inputs[path]?.imports ?? [])
        if (next.kind !== "dynamic-import") reached.add(next.path);
    }
    return [...reached].filter((path) => !metafile.inputs[path] && !isBuiltin(path));
  };
  const files = Object.keys(metafile.inputs);
  expect(loadedWith(files.find((file) => file.endsWith("src/main.ts")))).toEqual(["commander"]);
  for (const action of ["train", "classify", "evaluate", "paper"]) {
    const loaded = loadedWith(files.find((file) => file.endsWith(`actions/${action}.ts`)));
    expect(loaded).toContain("@trajnet/preprocess");
    expect(loaded.filter((path) => /tensorflow|@trajnet\/models/.test(path))).toEqual([]);
  }
});
