import { type Bin, motorVolume } from "../count/bins.js";
import type { TrafficCount } from "../count-traffic.js";
import { layoutOf, type NamedLeg } from "../site/layout.js";
import type { Position } from "../site.js";
import { movementColors } from "./colors.js";
import { figure, html, type Markup } from "./markup.js";
import { picks } from "./pick.js";
import { LANE, Schematic } from "./schematic.js";

const COMPASS_WORDS: Readonly<Record<string, string>> = { N: "North", E: "East", S: "South", W: "West" };
/** In the diagram's own units. */
const [THINNEST_FLOW, WIDEST_FLOW, LABEL_HALF_WIDTH, LABEL_HALF_HEIGHT] = [1.5, 19, 62, 22];
const MOST_NAME_CHARACTERS = 9;

/** One movement's arrow. `from` and `to` are indices of legs. */
interface Flow {
  readonly index: number;
  readonly name: string;
  readonly color: string;
  readonly from: number;
  readonly to: number;
  readonly volume: number;
}

/** The junction as a schematic, north up where that is known, with an arrow as wide as each movement's volume. */
export function flowDiagram({ site, movements }: TrafficCount, bins: readonly Bin[]): Markup {
  const layout = layoutOf(site);
  const { legs } = layout;
  const colors = movementColors(movements);
  const legIndex = (id: string) => legs.findIndex((leg) => leg.id === id);
  const flows = movements.map(({ name, from, to }, index): Flow => {
    return {
      index,
      name,
      color: colors[index],
      from: legIndex(from),
      to: legIndex(to),
      volume: motorVolume(bins, [name]),
    };
  });
  const entering = legs.map((_, leg) => flows.filter(({ from }) => from === leg));
  const plan = new Schematic(site, layout, Math.max(...entering.map(({ length }) => length)));
  for (const lanes of entering) lanes.sort((a, b) => plan.laneOrder(a.from, a.to) - plan.laneOrder(b.from, b.to));
  const busiest = Math.max(1, ...flows.map(({ volume }) => volume));

  const roads = legs.map(
    (_, leg) =>
      html`<path class="road" stroke-width="${2 * plan.halfWidth}" d="M0,0 L${pair(plan.at(leg, plan.end))}"/>`,
  );
  const lines = legs.map(
    (_, leg) =>
      html`<path class="centre-line" d="M${pair(plan.at(leg, plan.mouth))} L${pair(plan.at(leg, plan.end))}"/>`,
  );
  const arrows = flows
    .toSorted((a, b) => b.volume - a.volume)
    .map((flow) => arrow(plan, flow, entering[flow.from].indexOf(flow), flow.volume / busiest));
  const exits = legs.map((_, leg) =>
    exit(
      plan,
      leg,
      flows.filter(({ to }) => to === leg),
    ),
  );
  const labels = legs.map((named, leg) => legLabel(named, labelPlace(plan, leg), entering[leg]));
  return html`<svg class="flow-diagram" viewBox="${viewBox(plan)}" role="group" aria-label="Flow diagram" ${picks({ roadUser: "motor" })}>
    <circle class="junction" r="${plan.halfWidth}"/>${roads}${lines}${arrows}${exits}${labels}</svg>`;
}

const pair = ([x, y]: Position): Markup => html`${x},${y}`;

/** Words that run outward along a leg. Those on the left half are turned about, so that none is upside down. */
function along({ bearings }: Schematic, leg: number, from: Position, words: Markup): Markup {
  const [turn, anchor] = bearings[leg] < 180 ? [-90, "start"] : [90, "end"];
  return html`<text transform="translate(${pair(from)}) rotate(${bearings[leg] + turn})" text-anchor="${anchor}">${words}</text>`;
}

function arrow(plan: Schematic, { index, name, color, from, to, volume }: Flow, lane: number, share: number): Markup {
  const [entryLane, exitLane] = [LANE * (lane + 0.75), -plan.halfWidth / 2];
  const [start, end] = [plan.at(from, plan.mouth, entryLane), plan.at(to, plan.mouth, exitLane)];
  const pull = plan.mouth - (from === to ? 0.9 : 0.4) * Math.hypot(start[0] - end[0], start[1] - end[1]);
  const curve = html`M${pair(start)} C${pair(plan.at(from, pull, entryLane))} ${pair(plan.at(to, pull, exitLane))} ${pair(end)}`;
  const letters = [...name];
  const shown =
    letters.length > MOST_NAME_CHARACTERS ? `${letters.slice(0, MOST_NAME_CHARACTERS - 1).join("")}…` : name;
  const words = html`<tspan class="volume">${figure(volume)}</tspan> ${shown}`;
  return html`<g class="flow" role="button" tabindex="0" ${picks({ movements: [index] })}><title>${name}: ${figure(volume)}</title>
    <path d="${curve}" stroke="${color}" stroke-width="${THINNEST_FLOW + (WIDEST_FLOW - THINNEST_FLOW) * share}" ${volume === 0 && html`stroke-dasharray="3 4"`}/>
    ${along(plan, from, plan.at(from, plan.mouth + 7, entryLane), words)}</g>`;
}

function total(flows: readonly Flow[], word: string): Markup {
  const volume = flows.reduce((sum, flow) => sum + flow.volume, 0);
  return html`<tspan role="button" tabindex="0" ${picks({ movements: flows.map(({ index }) => index) })}><tspan class="volume">${figure(volume)}</tspan> ${word}</tspan>`;
}

function exit(plan: Schematic, leg: number, leaving: readonly Flow[]): Markup | false {
  const at = (out: number, across: number) => plan.at(leg, plan.mouth + out, across - plan.halfWidth / 2);
  const head = html`<path class="exit" d="M${pair(at(-1, -16))} L${pair(at(19, 0))} L${pair(at(-1, 16))}Z"/>`;
  return leaving.length > 0 && html`${head}${along(plan, leg, at(25, 0), total(leaving, "out"))}`;
}

/** Beyond a road's end or, to save width where there is room, above a level one. */
function labelPlace(plan: Schematic, leg: number): Position {
  const [across, down] = plan.at(leg, 1).map(Math.abs);
  if (across < 0.99 || !plan.roomy)
    return plan.at(leg, plan.end + 4 + across * LABEL_HALF_WIDTH + down * LABEL_HALF_HEIGHT);
  return [plan.at(leg, plan.end - LABEL_HALF_WIDTH + 8)[0], -plan.halfWidth - 4 - LABEL_HALF_HEIGHT];
}

function legLabel({ id, compass }: NamedLeg, [x, y]: Position, entering: readonly Flow[]): Markup {
  const name = compass ? `${COMPASS_WORDS[compass] ?? compass} leg (${id})` : `Leg ${id}`;
  return html`<g text-anchor="middle" transform="translate(${x},${y})"><text y="-9" class="leg">${name}</text>
    ${entering.length > 0 && html`<text y="9">${total(entering, "in")}</text>`}</g>`;
}

function viewBox(plan: Schematic): string {
  const points = plan.bearings.flatMap((_, leg) => {
    const [x, y] = labelPlace(plan, leg);
    return [-1, 1].flatMap((sign) => [
      plan.at(leg, plan.end, sign * plan.halfWidth),
      [x + sign * LABEL_HALF_WIDTH, y + sign * LABEL_HALF_HEIGHT],
      [sign * plan.halfWidth, sign * plan.halfWidth],
    ]);
  });
  const [xs, ys] = [0, 1].map((axis) => points.map((point) => Math.round(point[axis])));
  const [left, top] = [Math.min(...xs), Math.min(...ys)];
  return [left, top, Math.max(...xs) - left, Math.max(...ys) - top].join(" ");
}
