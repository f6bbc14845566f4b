// Writes each entry's types. tsup would start a compiler for every package and format; here one serves them all, and
// Rollup keeps only what the entries export, so that users need no types of our own dependencies.
import { rmSync } from "node:fs";
import { rollup } from "rollup";
import { dts } from "rollup-plugin-dts";
import ts from "typescript";
import { libraries } from "./packages.js";

const outDir = ".cache/declarations";
rmSync(outDir, { recursive: true, force: true });

const { options } = ts.parseJsonConfigFileContent(
  ts.readConfigFile("tsconfig.json", ts.sys.readFile).config,
  ts.sys,
  ".",
);
const { diagnostics } = ts
  .createProgram(
    libraries.flatMap(({ folder, entries }) => entries.map((entry) => `${folder}/src/${entry}.ts`)),
    {
      ...options,
      noEmit: false,
      noCheck: true,
      declaration: true,
      emitDeclarationOnly: true,
      rootDir: "packages",
      outDir,
    },
  )
  .emit();
if (diagnostics.length > 0) throw new Error(ts.formatDiagnostics(diagnostics, ts.createCompilerHost(options)));

for (const { name, folder, entries } of libraries) {
  const bundle = await rollup({
    input: Object.fromEntries(entries.map((entry) => [entry, `${outDir}/${name}/src/${entry}.d.ts`])),
    external: (path, importer) => importer !== undefined && /^[\w@][^:]*$|^node:/.test(path),
    treeshake: { moduleSideEffects: false },
    plugins: [dts()],
  });
  for (const extension of ["d.ts", "d.cts"]) {
    const names = { entryFileNames: `[name].${extension}`, chunkFileNames: `types-[hash].${extension}` };
    await bundle.write({ dir: `${folder}/dist`, ...names });
  }
}
