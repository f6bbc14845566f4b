// `npm run bench` runs every benchmark, and `npm run bench -- predicting training` only those named.
import { availableParallelism, cpus } from "node:os";

const BENCHMARKS = [
  "tfjs",
  "predicting",
  "training",
  "commands",
  "threads",
  "memory",
  "networks",
  "reading",
  "clustering",
  "counting",
  "report",
  "live",
  "browser",
];

const names = process.argv.length > 2 ? process.argv.slice(2) : BENCHMARKS;
const unknown = names.find((name) => !BENCHMARKS.includes(name));
if (unknown) {
  console.error(`There is no benchmark "${unknown}". Choose from ${BENCHMARKS.join(", ")}.`);
  process.exit(2);
}

console.log(`${cpus()[0].model}, ${availableParallelism()} cores, Node ${process.version}`);
for (const name of names) {
  console.log(`\n## ${name}`);
  const { run }: { run(): Promise<void> } = await import(`./${name}.js`);
  await run();
}
