import { input, type LayersModel, layers, model } from "@tensorflow/tfjs-layers";
import type { NetworkSummary } from "@trajnet/engine";
import { CLASSES_RANGE } from "@trajnet/engine/backend";
import { type Bounds, boundsOf, rasterize, seededRandom, wholeNumber } from "@trajnet/preprocess";
import { type BuildOptions, glorot, through } from "./stack.js";

/** A trained CNN also keeps how its pictures were drawn. */
export interface CnnNetwork extends NetworkSummary {
  /** In the units of `prepare`'s output. */
  readonly bounds: Bounds;
  readonly markerRadius: number;
}

const IMAGE_SIZE = 120;
const IMAGE_SHAPE = [IMAGE_SIZE, IMAGE_SIZE, 3] as const;
const FILTERS = [18, 36, 72, 144];
const MARKER_RADIUS = 2;
/** Room for tracks that reach a little beyond the training set, whose scaled points have a spread of 1. */
const MARGIN = 0.1;

/**
 * The paper's CNN: four 2×2 convolutions, each with ReLU and 2×2 max pooling, and a softmax. It takes `rasterize`'s
 * pictures divided by 255, [tracks, 120, 120, 3].
 *
 * @example
 * buildCnn({ classes: 19 }).countParams(); // 189001
 */
export function buildCnn({ classes, seed = 1 }: Omit<BuildOptions, "points">): LayersModel {
  const random = seededRandom(seed);
  const units = wholeNumber("classes", classes, CLASSES_RANGE);
  const inputs = input({ name: "image", shape: [...IMAGE_SHAPE] });
  const outputs = through(inputs, [
    ...FILTERS.flatMap((filters, i) => [
      layers.conv2d({
        name: `conv${i + 1}`,
        filters,
        kernelSize: 2,
        padding: "same",
        kernelInitializer: glorot(random),
      }),
      // ReLU and the maximum commute, and in this order ReLU has a quarter of the numbers.
      layers.maxPooling2d({ name: `conv${i + 1}_pooling`, poolSize: 2 }),
      layers.reLU({ name: `conv${i + 1}_relu` }),
    ]),
    layers.flatten({ name: "flatten" }),
    layers.dense({ name: "output", units, activation: "softmax", kernelInitializer: glorot(random) }),
  ]);
  return model({ name: "cnn", inputs, outputs });
}

/** Frames the picture around the prepared training tracks. */
export function describeCnn(summary: NetworkSummary, inputs: Float32Array): CnnNetwork {
  const [minX, minY, maxX, maxY] = boundsOf([{ xy: new Float64Array(inputs) }]);
  const bounds = [minX - MARGIN, minY - MARGIN, maxX + MARGIN, maxY + MARGIN] as const;
  return { ...summary, bounds, markerRadius: MARKER_RADIUS };
}

/** From prepared tracks to their pictures, as bytes. */
export function drawImages(inputs: Float32Array, { points, bounds, markerRadius }: CnnNetwork): Uint8Array {
  const [trackSize, imageSize] = [2 * points, 3 * IMAGE_SIZE ** 2];
  const images = new Uint8Array((inputs.length / trackSize) * imageSize);
  for (let i = 0; i * trackSize < inputs.length; i++) {
    const xy = new Float64Array(inputs.subarray(i * trackSize, (i + 1) * trackSize));
    images.set(rasterize({ id: "", xy }, { bounds, size: IMAGE_SIZE, markerRadius }).data, i * imageSize);
  }
  return images;
}
