import type { Matrix } from "../../kernels/arena.js";
import { LINEAR, RELU } from "../../kernels/instantiate.js";
import { type HiddenLayer, layersOf, type Network } from "../../network.js";
import { normStage } from "./batch-norm.js";
import { denseInputStage, sparseInputStage } from "./dense.js";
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

  /** `product` makes the layer's dense stage, given where its output goes. */
  const addLayer = (layer: HiddenLayer, count: number, dropout: number, product: (z: Signal) => Stage): Signal => {
    const z = arena.matrix(count, layer.units);
    const activations = signal(arena, count, layer.units);
    stages.push(
      product({ values: z, gradient: activations.gradient }),
      normStage(workspace, layer.norm, z, activations, { floor: RELU, dropout }),
    );
    return activations;
  };
  const addHidden = (layer: HiddenLayer, input: Pick<Signal, "values">, dropout = 0): Signal =>
    addLayer(layer, input.values.rows, dropout, (z) => sparseInputStage(workspace, layer, input, z));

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

  const [first, ...rest] = head;
  const firstStage = network.pooling === "flatten" ? sparseInputStage : denseInputStage;
  let hidden = addLayer(first, batch, network.dropout, (z) => firstStage(workspace, first, features, z));
  for (const layer of rest) hidden = addHidden(layer, hidden, network.dropout);
  const logits = signal(arena, batch, output.units);
  stages.push(sparseInputStage(workspace, output, hidden, logits));
  return { inputs, stages, logits };
}

const forwardOnly = (forward: () => void): Stage => ({ forward, backward: () => undefined });

function widen(pairs: Float32Array, rows: Float32Array): void {
  for (let i = 0; i < rows.length / 4; i++) {
    rows[4 * i] = pairs[2 * i];
    rows[4 * i + 1] = pairs[2 * i + 1];
  }
}
