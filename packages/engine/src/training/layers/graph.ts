import type { Matrix } from "../../kernels/arena.js";
import { LINEAR, RELU } from "../../kernels/instantiate.js";
import { type HiddenLayer, layersOf, type Network } from "../../network.js";
import { normStage } from "./batch-norm.js";
import { denseStage } from "./dense.js";
import { PooledStage } from "./pooled.js";
import { reshape, type Signal, type Stage, signal, type Workspace } from "./stage.js";

/** A network's stages in order, from a batch's points to its logits. */
export interface Graph {
  /** [batch, points, 2], to be filled before the stages run. */
  readonly inputs: Matrix;
  readonly stages: readonly Stage[];
  readonly logits: Signal;
}

/** Derives the training plan from the description. */
export function buildGraph(workspace: Workspace, network: Network, batch: number): Graph {
  const { arena } = workspace;
  const { point, pooled, steps, head, output } = layersOf(network);
  const rows = batch * network.points;
  const inputs = arena.vector(2 * rows);
  const stages: Stage[] = [];

  const addHidden = (layer: HiddenLayer, input: Pick<Signal, "values">, dropout = 0): Signal => {
    const z = arena.matrix(input.values.rows, layer.units);
    const activations = signal(arena, z.rows, layer.units);
    stages.push(
      denseStage(workspace, layer, input, { values: z, gradient: activations.gradient }),
      normStage(workspace, layer.norm, z, activations, { floor: RELU, dropout }),
    );
    return activations;
  };

  // A row of the kernels is at least one vector of four.
  const points: Matrix = { at: arena.allocate(16 * rows), rows, width: 4, stride: 16 };
  stages.push(forwardOnly(() => widen(arena.view(inputs), arena.view(points))));
  let narrow = addHidden(point[0], { values: points });
  for (const layer of point.slice(1, -1)) narrow = addHidden(layer, narrow);

  const widest = point[point.length - 1];
  let features: Signal;
  if (network.pooling === "flatten") {
    features = reshape(addHidden(widest, narrow), ({ at }) => ({ at, rows: batch, width: pooled, stride: 4 * pooled }));
  } else {
    features = signal(arena, batch, head[0].inputs);
    stages.push(new PooledStage(workspace, network, widest, narrow, features));
  }
  if (steps) {
    const z = arena.matrix(batch, steps.units);
    const appended = reshape(features, (matrix) => ({ ...matrix, at: matrix.at + 4 * pooled }));
    stages.push(
      forwardOnly(() => arena.kernels.pointSteps(inputs.at, batch, network.points, z.at, z.stride)),
      normStage(workspace, steps, z, appended, { floor: LINEAR, dropout: 0, isFirst: true }),
    );
  }

  const hidden = head.reduce((input, layer) => addHidden(layer, input, network.dropout), features);
  const logits = signal(arena, batch, output.units);
  stages.push(denseStage(workspace, output, hidden, logits));
  return { inputs, stages, logits };
}

const forwardOnly = (forward: () => void): Stage => ({ forward, backward: () => undefined });

function widen(pairs: Float32Array, rows: Float32Array): void {
  for (let i = 0; i < rows.length / 4; i++) {
    rows[4 * i] = pairs[2 * i];
    rows[4 * i + 1] = pairs[2 * i + 1];
  }
}
