// The build's last step. It gives each package the licence, and gathers them all in `dist`, which is what an install
// from a git address gets: one package, `trajnet`, with `@trajnet/engine` as `trajnet/engine`.
import { copyFileSync, cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { packages } from "./packages.js";

const SCOPED_IMPORT = /(\bfrom |\bimport[ (]|\brequire\()(["'])@trajnet\//g;

rmSync("dist", { recursive: true, force: true });
for (const { name, folder } of packages) {
  copyFileSync("LICENSE", `${folder}/LICENSE`);
  cpSync(`${folder}/dist`, `dist/${name}`, { recursive: true });
  for (const file of readdirSync(`dist/${name}`).filter((file) => /\.c?[jt]s$/.test(file))) {
    const path = `dist/${name}/${file}`;
    writeFileSync(path, readFileSync(path, "utf8").replace(SCOPED_IMPORT, "$1$2trajnet/"));
  }
}
