import { type Command, Option } from "commander";

export interface ExportFlags {
  readonly format: "onnx" | "tfjs";
  readonly output: string;
}

const EXAMPLES = `
Both formats take resampled, scaled tracks, and carry the labels and the scaling as metadata.

Examples:
  trajnet export site.model --format onnx -o site.onnx
  trajnet export site.model --format tfjs -o public/site`;

export function addExport(program: Command): void {
  program
    .command("export")
    .description("write a model for another runtime")
    .argument("<model>", "a model file from trajnet train")
    .addOption(
      new Option("--format <format>", "ONNX, or a tfjs layers model").choices(["onnx", "tfjs"]).makeOptionMandatory(),
    )
    .requiredOption("-o, --output <path>", "the ONNX file, or the folder for tfjs's model.json and weights.bin")
    .addHelpText("after", EXAMPLES)
    .action(async (model: string, flags: ExportFlags) =>
      (await import("../actions/export.js")).exportModel(model, flags),
    );
}
