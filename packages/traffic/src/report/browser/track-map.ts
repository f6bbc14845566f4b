import { layoutOf } from "../../site/layout.js";
import type { Site } from "../../site.js";
import { figure, html, type Markup } from "../markup.js";
import type { PageData, PageVehicle } from "../page-data.js";
import { find } from "./dom.js";
import { arrow, pathData, VIEW_WIDTH, type View } from "./view.js";

/** More would overlap into a blot, and take a noticeable time. */
const MOST_TRACKS = 2500;
/** Canvas pixels for each unit of the view: enough for print. */
const SHARPNESS = 1.6;
/**
 * Beyond this many tracks, lines are no wider than a canvas pixel, which Chromium paints several times as fast. The
 * canvas is then coarser, since lines that thin would break up when it is scaled down.
 */
const MOST_SHARP_TRACKS = 500;
const UNCOUNTED_COLOR = "#566070";
const LEG_RADIUS = 17;

/** Draws vehicles on a mounted map, or an even sample of very many, and returns a sentence on that if so. */
export function drawTracks(map: HTMLElement, vehicles: readonly PageVehicle[], data: PageData, view: View): string {
  const canvas = find<HTMLCanvasElement>("canvas", map);
  const crowded = vehicles.length > MOST_SHARP_TRACKS;
  const sharpness = crowded ? 1 : SHARPNESS;
  canvas.width = sharpness * VIEW_WIDTH;
  canvas.height = sharpness * view.height;
  const pen = canvas.getContext("2d");
  if (!pen) return "This browser can't draw the tracks.";
  const stride = Math.max(1, vehicles.length / MOST_TRACKS);
  const drawn = Array.from(
    { length: Math.min(vehicles.length, MOST_TRACKS) },
    (_, i) => vehicles[Math.floor(i * stride)],
  );
  pen.scale(sharpness, sharpness);
  const width = drawn.length > 100 ? 1.3 : 2.2;
  pen.lineWidth = crowded ? 1 : width;
  // A thinner line is darker, so that a track leaves as much ink.
  pen.globalAlpha = (width / pen.lineWidth) * Math.min(0.9, Math.max(0.25, 9 / Math.sqrt(drawn.length)));
  for (const [, movement, , , , , , , , path] of drawn) {
    const points = view.unpack(path);
    const end = points.at(-1);
    if (!end) continue;
    pen.strokeStyle = pen.fillStyle = data.movements[movement]?.color ?? UNCOUNTED_COLOR;
    pen.beginPath();
    for (const [x, y] of points) pen.lineTo(x, y);
    pen.stroke();
    pen.beginPath();
    pen.arc(...end, 1.8 * width, 0, 2 * Math.PI);
    pen.fill();
  }
  const sample =
    stride > 1 ? ` An even sample of ${figure(drawn.length)} of the ${figure(vehicles.length)} is drawn.` : "";
  return drawn.length > 0 ? `A dot marks where each ends.${sample}` : "";
}

/** The site's excluded areas, legs and north. */
export function siteMarks(site: Site, view: View): Markup {
  const { legs, north } = layoutOf(site);
  const inside = (value: number, most: number) => Math.min(Math.max(value, LEG_RADIUS + 2), most - LEG_RADIUS - 2);
  const areas = site.edits.map(
    (edit) => edit.kind === "exclude" && html`<path class="excluded" d="${pathData(view.line(edit.area.flat()))}Z"/>`,
  );
  const marks = legs.map(({ id, at }) => {
    const [x, y] = view.toMap(at);
    return html`<g class="leg-mark" data-leg="${id}" transform="translate(${inside(x, VIEW_WIDTH)},${inside(y, view.height)})">
      <circle r="${LEG_RADIUS}"/><text>${id}</text></g>`;
  });
  const compass =
    north !== undefined &&
    html`<g class="north" transform="translate(${VIEW_WIDTH - 54},54) rotate(${north})"><circle r="42"/>
      <path d="M0,-14 L10,24 L0,16 L-10,24Z"/><text transform="translate(0,-27) rotate(${-north})">N</text></g>`;
  return html`${areas}${compass}${marks}`;
}

/** The site's usual paths. The page holds them once, and other maps refer to them as `#usual`. */
export function usualPaths({ routes }: Site, view: View): Markup {
  return html`<g id="usual" class="usual">${routes.map(({ paths }) => paths.slice(0, 3).map((path) => arrow(view.line(path), 22)))}</g>`;
}

/** Draws each alert over the usual paths. */
export function drawAlerts({ alerts }: PageData, view: View): void {
  for (const map of document.querySelectorAll<HTMLElement>("[data-alert]")) {
    const { at, path } = alerts[Number(map.dataset.alert)];
    const [x, y] = view.toMap(at);
    const drawing = html`<use href="#usual"/><g class="alert">${arrow(view.unpack(path), 40)}<circle cx="${x}" cy="${y}" r="24"/></g>`;
    view.mount(map, { drawing });
  }
}
