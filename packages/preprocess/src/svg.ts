import { type Bounds, boundsOf, type Trajectory } from "./trajectory.js";

export interface SvgOptions {
  /** Of the plot, in pixels, without the legend. Default 800. */
  readonly width?: number;
  readonly title?: string;
  /** The way that y points. Default: up for map and geographic tracks, and otherwise down, as in a picture. */
  readonly yAxis?: "up" | "down";
}

/** More would overlap into a blot and stall a viewer. */
const MOST_TRACKS = 5000;
const MOST_LEGEND_ROWS = 30;
const MOST_LEGEND_CHARACTERS = 22;
const [MARGIN, HEADING, LEGEND_WIDTH, LEGEND_ROW] = [24, 28, 220, 18];
/** Points closer than this to the last one drawn add nothing that can be seen. */
const LEAST_STEP_PIXELS = 1.5;
const COLORS = "#4269d0 #e08b00 #e4452f #1fa187 #3c8c2f #e85fa8 #8a4fd6 #4bb3ea #8c5a3c #6b7280 #a8ab12 #9c1650".split(
  " ",
);

/**
 * The colour of the `index`th label, the same in every picture that we draw.
 *
 * @example
 * labelColor(0); // "#4269d0"
 */
export function labelColor(index: number): string {
  // Steps of the golden angle keep any number of further hues apart.
  return COLORS[index] ?? `hsl(${Math.round(index * 137.508) % 360},70%,${index % 2 ? 28 : 55}%)`;
}

/**
 * Makes text safe inside an HTML or SVG element, or a quoted attribute.
 *
 * @example
 * escapeMarkup("<b>"); // "&#60;b&#62;"
 */
export function escapeMarkup(text: string): string {
  // XML has no way at all to write most control characters.
  return text.replace(/[&<>"']/g, (mark) => `&#${mark.charCodeAt(0)};`).replace(/[^\P{Cc}\t\n\r]/gu, " ");
}

/**
 * Draws tracks to scale, coloured by label, each with a dot where it ends. Of more than 5,000, an even sample is drawn.
 *
 * @example
 * tracksToSvg([fromPoints([[0, 0], [3, 4]], { label: "north" })], { title: "Main Street" });
 */
export function tracksToSvg(tracks: readonly Trajectory[], options: SvgOptions = {}): string {
  const kind = tracks[0]?.space?.kind ?? "image";
  const { width = 800, title, yAxis = kind === "image" ? "down" : "up" } = options;
  const bounds: Bounds = tracks.length > 0 ? boundsOf(tracks) : [0, 0, 0, 0];
  const [minX, minY, maxX, maxY] = bounds;
  const scale = (width - 2 * MARGIN) / (Math.max(maxX - minX, maxY - minY) || 1);
  const left = (width - scale * (maxX - minX)) / 2;
  const toX = (x: number): number => left + scale * (x - minX);
  const toY = (y: number): number => HEADING + MARGIN + scale * (yAxis === "up" ? maxY - y : y - minY);

  const counts = countLabels(tracks);
  const colors = new Map([...counts.keys()].map((label, index) => [label, labelColor(index)]));
  const stride = Math.ceil(tracks.length / MOST_TRACKS);
  const drawn = tracks.filter((_, index) => index % stride === 0);
  const lines = drawn.map((track, index) => {
    const color = counts.size === 0 ? COLORS[index % COLORS.length] : (colors.get(track.label as string) ?? "#bbb");
    return drawTrack(track, color, toX, toY);
  });

  const legend = drawLegend(counts, width);
  const fullWidth = width + (legend.length > 0 ? LEGEND_WIDTH : 0);
  const height = Math.ceil(HEADING + 2 * MARGIN + Math.max(scale * (maxY - minY), legend.length * LEGEND_ROW) + 12);
  const opacity = Math.max(0.2, Math.min(0.9, 12 / Math.sqrt(drawn.length))).toFixed(2);
  const heading = escapeMarkup(title ?? `${tracks.length.toLocaleString("en")} tracks`);
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${fullWidth}" height="${height}" viewBox="0 0 ${fullWidth} ${height}" font-family="sans-serif" font-size="12">`,
    `<title>${heading}</title><rect width="100%" height="100%" fill="#fff"/>`,
    `<text x="${MARGIN}" y="${HEADING}" font-size="16">${heading}</text>`,
    `<g fill="none" stroke-opacity="${opacity}" stroke-linejoin="round" stroke-linecap="round">`,
    ...lines,
    "</g>",
    ...legend,
    `<text x="${MARGIN}" y="${height - 10}" fill="#555">${caption(bounds, yAxis, drawn.length, tracks.length)}</text>`,
    "</svg>\n",
  ].join("\n");
}

function countLabels(tracks: readonly Trajectory[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const { label } of tracks) if (label !== undefined) counts.set(label, (counts.get(label) ?? 0) + 1);
  const { compare } = new Intl.Collator("en", { numeric: true });
  return new Map([...counts].sort(([a], [b]) => compare(a, b)));
}

type Axis = (value: number) => number;

function drawTrack({ id, xy, label }: Trajectory, color: string, toX: Axis, toY: Axis): string {
  const points: string[] = [];
  let [lastX, lastY] = [Infinity, Infinity];
  for (let i = 0; i < xy.length; i += 2) {
    const [x, y] = [toX(xy[i]), toY(xy[i + 1])];
    if (i < xy.length - 2 && Math.abs(x - lastX) + Math.abs(y - lastY) < LEAST_STEP_PIXELS) continue;
    points.push(`${x.toFixed(1)},${y.toFixed(1)}`);
    [lastX, lastY] = [x, y];
  }
  const name = escapeMarkup(label === undefined ? id : `${id}: ${label}`);
  const end = `<circle cx="${lastX.toFixed(1)}" cy="${lastY.toFixed(1)}" r="1.8" fill="${color}"/>`;
  return `<g><title>${name}</title><polyline stroke="${color}" points="${points.join(" ")}"/>${end}</g>`;
}

function drawLegend(counts: ReadonlyMap<string, number>, left: number): string[] {
  const top = (row: number): number => HEADING + MARGIN + row * LEGEND_ROW;
  const rows = [...counts].slice(0, MOST_LEGEND_ROWS).map(([label, count], row) => {
    const letters = [...label];
    const name =
      letters.length > MOST_LEGEND_CHARACTERS ? `${letters.slice(0, MOST_LEGEND_CHARACTERS).join("")}…` : label;
    const swatch = `<rect x="${left}" y="${top(row)}" width="12" height="12" fill="${labelColor(row)}"/>`;
    return `${swatch}<text x="${left + 18}" y="${top(row) + 10}">${escapeMarkup(name)} (${count})</text>`;
  });
  const more = counts.size - rows.length;
  if (more > 0) rows.push(`<text x="${left}" y="${top(rows.length) + 10}">and ${more} more</text>`);
  return rows;
}

function caption(bounds: Bounds, yAxis: string, drawn: number, all: number): string {
  const [minX, minY, maxX, maxY] = bounds.map((value) => Number(value.toFixed(2)));
  const sample = drawn < all ? ` ${drawn} of ${all} tracks are drawn.` : "";
  return `x ${minX} to ${maxX}; y ${minY} to ${maxY}, pointing ${yAxis}. A dot marks each track's end.${sample}`;
}
