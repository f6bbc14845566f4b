// Bundles the report's script and style sheet into strings, so that the library can write a page with no file to open.
import { writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { buildSync } from "esbuild";

const path = (name: string): string => fileURLToPath(new URL(`src/report/${name}`, import.meta.url));

/** esbuild escapes any closing script or style tag, so the result can stand inside one. */
function bundled(name: string): string {
  const { outputFiles } = buildSync({
    entryPoints: [path(name)],
    bundle: true,
    minify: true,
    target: "es2022",
    write: false,
  });
  return JSON.stringify(outputFiles[0].text);
}

writeFileSync(
  path("browser.generated.ts"),
  `export const SCRIPT: string = ${bundled("browser/main.ts")};\nexport const STYLE: string = ${bundled("style/main.css")};\n`,
);
