import { checked, MAP_READ, USAGE } from "./device.js";
import type { Program } from "./program.js";

/** While the device computes one chunk, the host uploads the next and reads back the one before. */
const LANES = 3;

/** What one chunk in flight needs for itself. The queue runs chunks in order, so they share the rest. */
interface Lane {
  readonly inputs: GPUBuffer;
  readonly readBack: GPUBuffer;
  readonly bindGroups: readonly GPUBindGroup[];
}

/** The device memory in which a program runs, `capacity` tracks at a time. It serves one `run` at a time. */
export class Workspace {
  private readonly buffers: GPUBuffer[] = [];
  private readonly rows: GPUBuffer[];
  private readonly unusual: GPUBuffer;
  private readonly lanes: Lane[] = [];

  constructor(
    private readonly program: Program,
    readonly capacity: number,
  ) {
    this.rows = program.stages.map(({ width }) => this.allocate(capacity * width, USAGE.storage | USAGE.copyFrom));
    this.unusual = this.allocate(1, USAGE.storage | USAGE.copyFrom | USAGE.copyTo);
  }

  /** Runs any number of tracks. `unusual` says that an input may be one which `prepare` could not give. */
  async run(inputs: Float32Array): Promise<{ probabilities: Float32Array; unusual: boolean }> {
    const { inputWidth, outputWidth } = this.program;
    const count = inputs.length / inputWidth;
    const result = { probabilities: new Float32Array(count * outputWidth), unusual: false };
    const runLane = async (lane: number): Promise<void> => {
      for (let first = lane * this.capacity; first < count; first += LANES * this.capacity) {
        const end = Math.min(count, first + this.capacity);
        const out = result.probabilities.subarray(first * outputWidth, end * outputWidth);
        if (await this.runChunk(lane, inputs.subarray(first * inputWidth, end * inputWidth), out))
          result.unusual = true;
      }
    };
    await allOrFirstError(Array.from({ length: LANES }, (_, lane) => runLane(lane)));
    return result;
  }

  destroy(): void {
    for (const buffer of this.buffers) buffer.destroy();
  }

  private async runChunk(lane: number, inputs: Float32Array, out: Float32Array): Promise<boolean> {
    const submitted = checked(this.program.device, () => {
      this.lanes[lane] ??= this.createLane();
      this.submit(this.lanes[lane], inputs, out.byteLength);
    });
    // A lane's buffer holds the probabilities and then the flag.
    const readBack = this.lanes[lane]?.readBack;
    await allOrFirstError([submitted, readBack?.mapAsync(MAP_READ, 0, out.byteLength + 4)]);
    const mapped = readBack.getMappedRange(0, out.byteLength + 4);
    out.set(new Float32Array(mapped, 0, out.length));
    const unusual = new Uint32Array(mapped)[out.length] !== 0;
    readBack.unmap();
    return unusual;
  }

  private submit(lane: Lane, inputs: Float32Array, outputBytes: number): void {
    const { device, stages, inputWidth } = this.program;
    device.queue.writeBuffer(lane.inputs, 0, inputs.buffer, inputs.byteOffset, inputs.byteLength);
    const encoder = device.createCommandEncoder();
    encoder.clearBuffer(this.unusual);
    const pass = encoder.beginComputePass();
    stages.forEach(({ pipeline, tracksPerGroup, columnGroups }, i) => {
      pass.setPipeline(pipeline);
      pass.setBindGroup(0, lane.bindGroups[i]);
      pass.dispatchWorkgroups(Math.ceil(inputs.length / inputWidth / tracksPerGroup), columnGroups);
    });
    pass.end();
    encoder.copyBufferToBuffer(this.rows[stages.length - 1], 0, lane.readBack, 0, outputBytes);
    encoder.copyBufferToBuffer(this.unusual, 0, lane.readBack, outputBytes, 4);
    device.queue.submit([encoder.finish()]);
  }

  private createLane(): Lane {
    const { device, stages, inputWidth, outputWidth } = this.program;
    const inputs = this.allocate(this.capacity * inputWidth, USAGE.storage | USAGE.copyTo);
    const bindGroups = stages.map(({ pipeline, weights }, i) => {
      const buffers =
        i === 0 ? [inputs, this.rows[0], ...weights, this.unusual] : [this.rows[i - 1], this.rows[i], ...weights];
      const entries = buffers.map((buffer, binding) => ({ binding, resource: { buffer } }));
      return device.createBindGroup({ layout: pipeline.getBindGroupLayout(0), entries });
    });
    return {
      inputs,
      bindGroups,
      readBack: this.allocate(this.capacity * outputWidth + 1, USAGE.mapRead | USAGE.copyTo),
    };
  }

  private allocate(numbers: number, usage: number): GPUBuffer {
    const buffer = this.program.device.createBuffer({ size: 4 * numbers, usage });
    this.buffers.push(buffer);
    return buffer;
  }
}

/** Unlike `Promise.all`, it leaves no work running behind an error, and reports the first in the list. */
async function allOrFirstError(work: readonly (Promise<unknown> | undefined)[]): Promise<void> {
  for (const outcome of await Promise.allSettled(work)) if (outcome.status === "rejected") throw outcome.reason;
}
