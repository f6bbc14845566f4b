import { type Bin, motorVolume } from "../count/bins.js";
import type { TrafficCount } from "../count-traffic.js";
import { bearingOf, COMPASS, type Direction } from "../discover/movement-names.js";
import { type Layout, layoutOf } from "../site/layout.js";
import type { Site } from "../site.js";
import { movementColors } from "./colors.js";
import { figure, html, type Markup } from "./markup.js";
import { picks } from "./pick.js";

const COMPASS_WORDS = ["North", "North-east", "East", "South-east", "South", "South-west", "West", "North-west"];
/** In the diagram's own units. */
const [LANE, LEG_LENGTH, WIDEST_FLOW, MARGIN] = [25, 112, 19, 52];
const MOST_NAME_CHARACTERS = 9;

/** The junction as a schematic, north up where that is known, with an arrow as wide as each movement's volume. */
export function flowDiagram({ site, movements }: TrafficCount, bins: readonly Bin[]): Markup {
  const layout = layoutOf(site);
  const { legs } = layout;
  const bearings = legBearings(site, layout);
  const side = drivesOnLeft(site, layout) ? 1 : -1;
  const colors = movementColors(movements);
  const legIndex = (id: string) => legs.findIndex((leg) => leg.id === id);
  const flows = movements
    .map(({ name, from, to }, index) => ({ name, index, from: legIndex(from), to: legIndex(to) }))
    .map((flow) => ({ ...flow, volume: motorVolume(bins, [flow.name]) }));
  // Lanes run from the centre line to the kerb in the order that keeps an approach's arrows from crossing.
  const turnOrder = ({ from, to }: (typeof flows)[number]) => (side * (bearings[from] - bearings[to]) + 720) % 360;
  const lanes = legs.map((_, leg) =>
    flows.filter(({ from }) => from === leg).sort((a, b) => turnOrder(a) - turnOrder(b)),
  );
  const halfWidth = LANE * Math.max(2, ...lanes.map((lane) => lane.length)) + 8;
  const gaps = bearings.flatMap((a, i) => bearings.slice(0, i).map((b) => 180 - Math.abs(Math.abs(a - b) - 180)));
  const radius = halfWidth / Math.tan((Math.min(90, ...gaps) * Math.PI) / 360) + 22;
  const busiest = Math.max(1, ...flows.map(({ volume }) => volume));

  /** The point `out` from the middle along a leg, and `across` from its centre line toward the arriving side. */
  const at = (leg: number, out: number, across: number): [number, number] => {
    const [sin, cos] = [Math.sin, Math.cos].map((of) => of((bearings[leg] * Math.PI) / 180));
    return [out * sin + side * across * cos, -out * cos + side * across * sin];
  };
  const point = (...place: Parameters<typeof at>) => html`${at(...place)[0]},${at(...place)[1]}`;
  const along = (leg: number, out: number, across: number, words: Markup) => {
    // Text on the left half is turned about, so that none is upside down.
    const outward = bearings[leg] < 180;
    return html`<text transform="translate(${point(leg, out, across)}) rotate(${bearings[leg] + (outward ? -90 : 90)})"
      text-anchor="${outward ? "start" : "end"}">${words}</text>`;
  };

  const roads = legs.map((_, leg) => {
    const end = radius + LEG_LENGTH;
    return html`<path class="road" stroke-width="${2 * halfWidth}" d="M0,0 L${point(leg, end, 0)}"/>`;
  });
  const arrows = lanes.flatMap((lane) =>
    lane.map((flow, place) => {
      const { from, to, volume, index, name } = flow;
      const [entry, exit] = [LANE * (place + 0.75), -halfWidth / 2];
      const [a, b] = [at(from, radius, entry), at(to, radius, exit)];
      const pull = radius - (from === to ? 0.9 : 0.4) * Math.hypot(a[0] - b[0], a[1] - b[1]);
      const shown =
        [...name].length > MOST_NAME_CHARACTERS ? `${[...name].slice(0, MOST_NAME_CHARACTERS - 1).join("")}…` : name;
      const width = volume === 0 ? 1 : 1.5 + ((WIDEST_FLOW - 1.5) * volume) / busiest;
      const curve = html`M${point(from, radius, entry)} C${point(from, pull, entry)} ${point(to, pull, exit)} ${point(to, radius, exit)}`;
      const markup = html`<g class="flow" role="button" tabindex="0" ${picks({ movements: [index] })}>
        <title>${name}: ${figure(volume)}</title>
        <path d="${curve}" stroke="${colors[index]}" stroke-width="${width}" ${volume === 0 && html`stroke-dasharray="3 4"`}/>
        ${along(from, radius + 7, entry, html`<tspan class="volume">${figure(volume)}</tspan> ${shown}`)}</g>`;
      return { volume, markup };
    }),
  );
  const ends = legs.map(({ id, compass }, leg) => {
    const leaving = flows.filter(({ to }) => to === leg);
    const total = (some: typeof flows, word: string) =>
      html`<tspan role="button" tabindex="0" ${picks({ movements: some.map(({ index }) => index) })}><tspan
        class="volume">${figure(some.reduce((sum, { volume }) => sum + volume, 0))}</tspan> ${word}</tspan>`;
    const exit = -halfWidth / 2;
    const level = Math.abs(at(leg, 1, 0)[0]) > 0.9;
    const [x, y] = at(leg, radius + LEG_LENGTH + 26, 0);
    const [nameX, nameY] = level ? [x - Math.sign(x) * (26 + LEG_LENGTH / 2), y - halfWidth - 26] : [x, y];
    return html`${
      leaving.length > 0 &&
      html`<path class="exit" d="M${point(leg, radius - 1, exit - 16)} L${point(leg, radius + 19, exit)} L${point(leg, radius - 1, exit + 16)}Z"/>
        ${along(leg, radius + 25, exit, total(leaving, "out"))}`
    }<text text-anchor="middle" x="${nameX}" y="${nameY - 9}" class="leg">${
      compass ? `${COMPASS_WORDS[COMPASS.indexOf(compass)]} leg (${id})` : `Leg ${id}`
    }</text>${lanes[leg].length > 0 && html`<text text-anchor="middle" x="${nameX}" y="${nameY + 9}">${total(lanes[leg], "in")}</text>`}`;
  });

  const corners = legs.flatMap((_, leg) => [-1, 1].map((sign) => at(leg, radius + LEG_LENGTH, sign * halfWidth)));
  const extent = (axis: 0 | 1, margin: number) => {
    const values = [-halfWidth, halfWidth, ...corners.map((corner) => corner[axis])];
    return [Math.min(...values) - margin, Math.max(...values) - Math.min(...values) + 2 * margin];
  };
  const [[left, width], [top, height]] = [extent(0, 10), extent(1, MARGIN)];
  return html`<svg class="flow-diagram" viewBox="${left} ${top} ${width} ${height}" role="group"
    aria-label="Flow diagram" ${picks({ roadUser: "motor" })}>
    <circle class="junction" r="${halfWidth}"/>${roads}
    ${legs.map((_, leg) => html`<path class="centre-line" d="M${point(leg, radius, 0)} L${point(leg, radius + LEG_LENGTH, 0)}"/>`)}
    ${arrows.sort((a, b) => b.volume - a.volume).map(({ markup }) => markup)}${ends}</svg>`;
}

function fromMiddle({ middle, yAxis }: Site, [x, y]: readonly number[]): Direction {
  return [x - middle[0], (yAxis === "up" ? 1 : -1) * (y - middle[1])];
}

/** Degrees clockwise from the top: by compass, else as seen to the nearest 45°, else evenly where those would crowd. */
function legBearings(site: Site, { legs }: Layout): number[] {
  const eighths = legs.map(({ compass, at }) =>
    compass ? COMPASS.indexOf(compass) : Math.round(bearingOf(fromMiddle(site, at)) / 45) % 8,
  );
  const least = legs.length > 4 || legs.every(({ compass }) => compass) ? 1 : 2;
  const crowded = eighths.some((a, i) => eighths.slice(0, i).some((b) => 4 - Math.abs(Math.abs(a - b) - 4) < least));
  return eighths.map((eighth, i) => (crowded ? (45 * eighths[0] + (360 * i) / legs.length) % 360 : 45 * eighth));
}

/** Traffic keeps left if, on most two-way legs, it arrives clockwise of where it leaves. */
function drivesOnLeft(site: Site, { movements }: Layout): boolean {
  let votes = 0;
  for (const arriving of movements) {
    for (const leaving of movements.filter(({ to }) => to === arriving.from)) {
      const [entry, exit] = [arriving.paths[0], leaving.paths[0]];
      if (!entry || !exit) continue;
      const [a, b] = [fromMiddle(site, exit.slice(-2)), fromMiddle(site, entry)];
      votes += Math.sign(a[1] * b[0] - a[0] * b[1]) * Math.min(arriving.vehicles, leaving.vehicles);
    }
  }
  return votes > 0;
}
