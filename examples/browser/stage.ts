// The drawing surface: the training tracks on one canvas, and the pen's track on another above it.
import { type Bounds, boundsOf, fromPoints, type Trajectory } from "@trajnet/preprocess";

/** More would overlap into a blot. */
const MOST_DRAWN = 1200;
const MARGIN_PIXELS = 48;
const BLANK: Bounds = [0, 0, 1000, 700];

export interface Scene {
  readonly tracks: readonly Trajectory[];
  readonly yUp: boolean;
  colorOf(label: string | undefined): string;
}

export class Stage {
  #scene: Scene = { tracks: [], yUp: false, colorOf: () => "" };
  #bounds = BLANK;
  #toScreen = new DOMMatrix();
  #highlighted: string | undefined;

  /** `onDraw` gets the pen's track, in the tracks' own coordinates, at each move and once more when it lifts. */
  constructor(
    private readonly back: HTMLCanvasElement,
    private readonly pen: HTMLCanvasElement,
    onDraw: (track: Trajectory, isFinished: boolean) => void,
  ) {
    let points: DOMPoint[] = [];
    const report = (isFinished: boolean): void => {
      if (points.length > 1) onDraw(fromPoints(points, { space: this.#scene.tracks[0]?.space }), isFinished);
    };
    pen.onpointerdown = ({ pointerId }) => pen.setPointerCapture(pointerId);
    pen.onpointermove = ({ pointerId, offsetX: x, offsetY: y }) => {
      if (!pen.hasPointerCapture(pointerId)) return;
      points.push(this.#toScreen.inverse().transformPoint({ x, y }));
      report(false);
    };
    pen.onlostpointercapture = () => {
      report(true);
      points = [];
    };
    new ResizeObserver(() => this.show(this.#scene)).observe(back);
  }

  /** Frames these tracks from now on. */
  fit(tracks: readonly Trajectory[]): void {
    this.#bounds = tracks.length > 0 ? boundsOf(tracks) : BLANK;
  }

  show(scene: Scene): void {
    const [minX, minY, maxX, maxY] = this.#bounds;
    const { clientWidth: width, clientHeight: height } = this.back;
    const room = (pixels: number, extent: number): number => (pixels - 2 * MARGIN_PIXELS) / (extent || 1);
    const scale = Math.min(room(width, maxX - minX), room(height, maxY - minY));
    this.#toScreen = new DOMMatrix()
      .translate(width / 2, height / 2)
      .scale(scale, scene.yUp ? -scale : scale)
      .translate(-(minX + maxX) / 2, -(minY + maxY) / 2);
    this.#scene = scene;
    this.#highlighted = undefined;
    this.#drawTracks();
    cleared(this.pen);
  }

  /** Draws the pen's track in a label's colour, and fades the other labels' tracks. */
  trace(track: Trajectory, label: string | undefined): void {
    const context = cleared(this.pen);
    this.#draw(context, track, "#fff", 11);
    this.#draw(context, track, this.#scene.colorOf(label), 5);
    if (label === this.#highlighted) return;
    this.#highlighted = label;
    this.#drawTracks();
  }

  #drawTracks(): void {
    const { tracks, colorOf } = this.#scene;
    const context = cleared(this.back);
    const opacity = Math.max(0.2, Math.min(0.8, 7 / Math.sqrt(tracks.length)));
    for (let i = 0; i < tracks.length; i += Math.ceil(tracks.length / MOST_DRAWN)) {
      const { label } = tracks[i];
      context.globalAlpha = label === (this.#highlighted ?? label) ? opacity : opacity / 5;
      this.#draw(context, tracks[i], colorOf(label), 2 * opacity + 0.6);
    }
  }

  /** A line with a dot at its end, which shows its direction. */
  #draw(context: CanvasRenderingContext2D, { xy }: Trajectory, color: string, width: number): void {
    const { a, d, e, f } = this.#toScreen;
    Object.assign(context, { strokeStyle: color, fillStyle: color, lineWidth: width });
    context.beginPath();
    for (let i = 0; i < xy.length; i += 2) context.lineTo(a * xy[i] + e, d * xy[i + 1] + f);
    context.stroke();
    context.beginPath();
    context.arc(a * xy[xy.length - 2] + e, d * xy[xy.length - 1] + f, width + 2, 0, 2 * Math.PI);
    context.fill();
  }
}

function cleared(canvas: HTMLCanvasElement): CanvasRenderingContext2D {
  canvas.width = canvas.clientWidth * devicePixelRatio;
  canvas.height = canvas.clientHeight * devicePixelRatio;
  const context = canvas.getContext("2d") as CanvasRenderingContext2D;
  context.scale(devicePixelRatio, devicePixelRatio);
  return Object.assign(context, { lineCap: "round", lineJoin: "round" } as const);
}
