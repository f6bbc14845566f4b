import { describeNetwork, variantOf, weightShapes } from "@trajnet/engine/backend";
import { openBackend } from "../backends/open.js";
import type { PaperFlags } from "../commands/paper.js";
import { backendFor, NETWORKS, type NetworkName, POINTS } from "./names.js";
import { STATED_SIZES, statedThousandsOfParameters } from "./stated.js";

/** A cell of Table 3. */
export interface ParameterRow {
  readonly network: NetworkName;
  readonly points: number;
  /** At CROSS's 19 classes, with batch norm's moving statistics. */
  readonly parameters: number;
  readonly paperThousands: number | null;
}

export async function countParameters(flags: PaperFlags): Promise<ParameterRow[]> {
  const rows: ParameterRow[] = [];
  for (const network of flags.networks ?? NETWORKS) {
    for (const points of flags.points ?? POINTS) {
      const parameters = await count(network, points, flags);
      rows.push({ network, points, parameters, paperThousands: statedThousandsOfParameters(network, points) });
    }
  }
  return rows;
}

async function count(network: NetworkName, points: number, flags: PaperFlags): Promise<number> {
  const size = { classes: STATED_SIZES.cross.classes, points };
  const variant = variantOf(network);
  if (variant) {
    const shapes = Object.values(weightShapes(describeNetwork({ variant, ...size })));
    return shapes.reduce((sum, shape) => sum + shape.reduce((product, length) => product * length), 0);
  }
  await openBackend(backendFor(network, flags.backend), network);
  const { buildCnn, buildLstm, buildRnn } = await import("@trajnet/models");
  const model = { rnn: buildRnn, lstm: buildLstm, cnn: buildCnn }[network as "rnn" | "lstm" | "cnn"](size);
  const parameters = model.countParams();
  model.dispose();
  return parameters;
}
