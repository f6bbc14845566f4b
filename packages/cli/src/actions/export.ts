import { realpath } from "node:fs/promises";
import { join } from "node:path";
import type { Model, NetworkSummary } from "@trajnet/engine";
import { InputError } from "@trajnet/preprocess";
import { openBackend } from "../backends/open.js";
import type { ExportFlags } from "../commands/export.js";
import { readModelFile } from "../files/model.js";
import { checkOutput, makeFolder, writeOutput } from "../files/output.js";

export async function exportModel(path: string, { format, output }: ExportFlags): Promise<void> {
  const model = await readModelFile(path);
  // No command can read an export back, so the model would be lost.
  if ((await realpath(output).catch(() => undefined)) === (await realpath(path).catch(() => path))) {
    throw new InputError(`${output} is the model itself: give the export another name.`);
  }
  const written = await (format === "onnx" ? writeOnnx(model, output) : writeTfjs(model, output));
  console.error(
    `Wrote ${written}: ${model.network.name}, ${model.network.points} points, ${model.labels.length} classes.`,
  );
}

async function writeOnnx(model: Model<NetworkSummary>, path: string): Promise<string> {
  const { toOnnx } = await import("@trajnet/engine/onnx");
  await checkOutput(path);
  await writeOutput(path, toOnnx(model));
  return path;
}

async function writeTfjs(model: Model<NetworkSummary>, folder: string): Promise<string> {
  await openBackend("tfjs-cpu", model.network.name);
  const files = await (await import("@trajnet/models")).toLayersFiles(model);
  await makeFolder(folder);
  for (const name of Object.keys(files)) await checkOutput(join(folder, name));
  for (const [name, content] of Object.entries(files)) await writeOutput(join(folder, name), content);
  return join(folder, "model.json");
}
