// Writes the engine's two generated sources. Both are embedded as text, so that users need no bundler set-up.
import { readFileSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import asc from "assemblyscript/asc";
import { buildSync } from "esbuild";

const path = (relative: string): string => fileURLToPath(new URL(relative, import.meta.url));

/** The compiled kernels, with TypeScript signatures taken from their source. */
async function kernelSource(): Promise<string> {
  let binary: Uint8Array = new Uint8Array(0);
  const flags = ["--outFile", "kernels.wasm", "-O3", "--noAssert", "--runtime", "stub", "--enable", "simd"];
  // These two warn of vectors passed to JavaScript and of 64-bit addresses, and we have neither.
  const quiet = ["--disableWarning", "112", "--disableWarning", "201"];
  const { error } = await asc.main([path("assembly/index.ts"), ...flags, ...quiet], {
    stderr: process.stderr,
    writeFile: (_name, contents) => {
      binary = contents as Uint8Array;
    },
  });
  if (error) throw error;
  const index = readFileSync(path("assembly/index.ts"), "utf8");
  const signatures = [...index.matchAll(/export \{([^}]+)\} from "(.+)"/g)].flatMap(([, names, file]) => {
    const source = readFileSync(path(`assembly/${file}.ts`), "utf8");
    return (names.match(/\w+/g) ?? []).map((name) => new RegExp(`function (${name}\\([^{]+) \\{`).exec(source)?.[1]);
  });
  return `type usize = number;
type i32 = number;
type f32 = number;
type bool = boolean;

export interface Kernels {
  readonly memory: WebAssembly.Memory;
  ${signatures.join(";\n  ")};
}

export const WASM_BASE64: string = "${Buffer.from(binary).toString("base64")}";
`;
}

/** The worker's whole program as one script, which starts itself on the global `port` that its launcher defines. */
function workerSource(): string {
  const { outputFiles } = buildSync({
    stdin: { contents: 'import { serve } from "./serve.js"; serve(port);', resolveDir: path("src/workers") },
    tsconfig: path("../../tsconfig.json"),
    bundle: true,
    minify: true,
    write: false,
  });
  return `export const WORKER_SOURCE: string = ${JSON.stringify(outputFiles[0].text)};\n`;
}

writeFileSync(path("src/kernels/wasm.generated.ts"), await kernelSource());
writeFileSync(path("src/workers/source.generated.ts"), workerSource());
