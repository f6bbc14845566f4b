import type { Position } from "../../site.js";
import { html, type Markup } from "../markup.js";
import type { PackedPath, PageData } from "../page-data.js";
import { fill } from "./dom.js";

export const VIEW_WIDTH = 1000;
/** Of the longer side. */
const MARGIN = 0.05;
/** Height over width. A straight road would otherwise get a sliver of a map. */
const [FLATTEST, TALLEST] = [0.45, 0.9];
/** The shape assumed for a picture that is known only in fractions. */
const WIDESCREEN = [16, 9];

/** Maps the tracks' coordinates to those of every map on the page, which run from 0 to {@link VIEW_WIDTH} across. */
export class View {
  readonly height: number;
  readonly #data: PageData;
  readonly #scale: Position;
  readonly #corner: Position;
  readonly #picture: Markup | undefined;

  constructor(data: PageData, picture?: HTMLImageElement) {
    const { bounds, space, yAxis } = data.site;
    const size = picture ? [picture.naturalWidth, picture.naturalHeight] : WIDESCREEN;
    const stretch = space?.kind === "image" && space.unit === "fraction" ? size : [1, yAxis === "up" ? -1 : 1];
    const [across, down] = [0, 1].map((axis) => {
      const ends = [bounds[axis], bounds[axis + 2]].map((end) => end * stretch[axis]);
      return picture ? [...ends, 0, size[axis]] : ends;
    });
    const [spanX, spanY] = [across, down].map((ends) => Math.max(...ends) - Math.min(...ends));
    const margin = picture ? 0 : 2 * MARGIN * Math.max(spanX, spanY);
    const width = picture ? spanX : Math.max(spanX + margin, (spanY + margin) / TALLEST);
    const height = picture ? spanY : Math.max(spanY + margin, width * FLATTEST);
    const zoom = VIEW_WIDTH / width;
    this.#data = data;
    this.height = zoom * height;
    this.#scale = [zoom * stretch[0], zoom * stretch[1]];
    this.#corner = [
      zoom * (Math.min(...across) - (width - spanX) / 2),
      zoom * (Math.min(...down) - (height - spanY) / 2),
    ];
    this.#picture =
      picture &&
      html`<image href="${picture.src}" x="${-this.#corner[0]}" y="${-this.#corner[1]}" width="${zoom * size[0]}" height="${zoom * size[1]}"/>`;
  }

  toMap([x, y]: readonly number[]): Position {
    return [x * this.#scale[0] - this.#corner[0], y * this.#scale[1] - this.#corner[1]];
  }

  fromMap([x, y]: Position): Position {
    return [(x + this.#corner[0]) / this.#scale[0], (y + this.#corner[1]) / this.#scale[1]];
  }

  /** The points on the map of x0, y0, x1, y1, … */
  line(xy: readonly number[]): Position[] {
    return Array.from({ length: xy.length / 2 }, (_, i) => this.toMap([xy[2 * i], xy[2 * i + 1]]));
  }

  unpack(path: PackedPath): Position[] {
    const { site, step } = this.#data;
    const at = site.bounds.slice(0, 2);
    return this.line(path.map((cells, i) => (at[i % 2] += step * cells)));
  }

  /** Gives a map its three layers: the camera's picture, a canvas for many tracks, and a drawing on top. */
  mount(map: HTMLElement, { canvas = false, drawing }: { canvas?: boolean; drawing?: Markup } = {}): void {
    const box = html`viewBox="0 0 ${VIEW_WIDTH} ${this.height}"`;
    fill(
      map,
      html`<svg class="picture" ${box}>${this.#picture}</svg>${canvas && html`<canvas></canvas>`}<svg class="drawing" ${box}>${drawing}</svg>`,
    );
  }
}

export const pathData = (points: readonly Position[]): Markup =>
  html`${points.map(([x, y], i) => html`${i === 0 ? "M" : "L"}${x},${y}`)}`;

/** A line with an arrowhead at its end. */
export function arrow(points: readonly Position[], size: number): Markup {
  const tip = points.at(-1);
  const tail = tip && points.findLast(([x, y]) => Math.hypot(x - tip[0], y - tip[1]) > size);
  if (!tip || !tail) return html`<path d="${pathData(points)}h0"/>`;
  const heading = Math.atan2(tip[1] - tail[1], tip[0] - tail[0]);
  const barb = (turn: number): Position => [
    tip[0] - size * Math.cos(heading + turn),
    tip[1] - size * Math.sin(heading + turn),
  ];
  return html`<path d="${pathData(points)}${pathData([barb(0.45), tip, barb(-0.45)])}"/>`;
}
