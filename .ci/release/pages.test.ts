// Runs the code blocks of each page in order, in an empty folder of the project where the tarballs are installed.
import { existsSync, mkdtempSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { transformSync } from "esbuild";
import { expect, inject, test } from "vitest";
import { packages } from "../build/packages.js";
import { blocksOf } from "./blocks.js";
import { run, typeErrors } from "./run.js";
import { bashArguments, checkShell } from "./shell.js";
import { SERVERS, visit } from "./sites.js";

const { project } = inject("release");

const pagesIn = (folder) =>
  readdirSync(folder)
    .filter((file) => file.endsWith(".md"))
    .map((file) => join(folder, file));
const pages = [".", "docs", "examples", ...packages.map(({ folder }) => folder)].flatMap(pagesIn);
const blocksIn = (page) => blocksOf(readFileSync(page, "utf8"));

function commandFor({ line, language, code }, folder) {
  if (language === "sh") return ["bash", bashArguments(code)];
  if (language === "python") return [process.env.TRAJNET_PYTHON ?? "python3", ["-c", code]];
  const file = join(folder, `line-${line}.${/\brequire\(/.test(code) ? "cjs" : "mjs"}`);
  writeFileSync(file, transformSync(code, { loader: language }).code);
  return ["node", [file]];
}

/** A page's script must log a line, to show that it came to its end. */
async function openInBrowser({ line, language, code }, folder) {
  const script = `line-${line}.${language}`;
  const page = `line-${line}.html`;
  writeFileSync(join(folder, page), `<!doctype html><script type="module" src="${script}"></script>`);
  writeFileSync(join(folder, script), code);
  if (!existsSync(join(folder, "node_modules"))) symlinkSync("../node_modules", join(folder, "node_modules"));
  const serve = SERVERS[language === "html" ? "a plain file server" : "Vite's dev server"];
  await (await visit(await serve(folder), page)).firstLog();
}

async function runBlock(block, folder) {
  const { language, mode, code } = block;
  if (mode === "not-run") return language === "sh" && checkShell(code, project);
  if (mode === "browser" || language === "html") return openInBrowser(block, folder);
  await run(...commandFor(block, folder), { cwd: folder, project });
}

test.each(pages)("the code in %s runs", async (page) => {
  const folder = mkdtempSync(join(project, "page-"));
  for (const block of blocksIn(page)) {
    await runBlock(block, folder).catch((error) => {
      throw new Error(`${page}, line ${block.line}: ${error.message}`);
    });
  }
});

test("the TypeScript of every page compiles strictly", async () => {
  const folder = mkdtempSync(join(project, "types-"));
  const files = pages.flatMap((page) =>
    blocksIn(page)
      .filter(({ language }) => language === "ts")
      .map(({ line, code }) => {
        const file = join(folder, `${page.replaceAll("/", "-")}-line-${line}.mts`);
        writeFileSync(file, code);
        return file;
      }),
  );
  expect(await typeErrors(project, ["--noEmit", "--skipLibCheck", ...files])).toEqual([]);
});

test("every link between pages leads to a file", () => {
  const broken = pages.flatMap((page) =>
    [...readFileSync(page, "utf8").matchAll(/\]\((?!\w+:)([^)#\s]+)/g)]
      .filter(([, target]) => !existsSync(join(dirname(page), target)))
      .map(([, target]) => `${page}: ${target}`),
  );
  expect(broken).toEqual([]);
});
