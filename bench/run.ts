// `npm run bench` runs every benchmark, and `npm run bench -- predicting training` only those named.
import { fork } from "node:child_process";
import { once } from "node:events";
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

if (names.length === 1) {
  console.log(`\n## ${names[0]}: ${cpus()[0].model}, ${availableParallelism()} cores, Node ${process.version}`);
  const { run }: { run(): Promise<void> } = await import(`./${names[0]}.js`);
  await run();
} else {
  // Each gets a process, so that what one leaves on the heap is not in another's time or memory.
  for (const name of names) {
    const [status] = await once(fork(import.meta.filename, [name]), "exit");
    if (status !== 0) process.exit(1);
  }
}
