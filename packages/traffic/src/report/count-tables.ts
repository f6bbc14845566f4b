import { type Bin, motorVolume } from "../count/bins.js";
import { REASONS } from "../count/counted-vehicle.js";
import type { PeakHour } from "../count/peak-hour.js";
import type { TrafficCount } from "../count-traffic.js";
import { countedClasses } from "../tables/counts.js";
import { peakFlows } from "../tables/peak-hours.js";
import { movementColors } from "./colors.js";
import { html, type Markup } from "./markup.js";
import { type Pick, pickable, picks } from "./pick.js";
import { showFactor } from "./summary.js";
import { dayOf, showDate, showPeriod, showTime } from "./times.js";

const MOTOR = { roadUser: "motor" } as const;

function tally(bins: readonly Bin[], wanted: (cell: Bin["counts"][number]) => boolean): number {
  return bins.reduce((sum, { counts }) => counts.filter(wanted).reduce((more, { count }) => more + count, sum), 0);
}

/** Each movement's name, beside its colour. */
export function movementLabels({ movements }: TrafficCount): Markup[] {
  const colors = movementColors(movements);
  return movements.map(({ name }, i) => html`<i class="swatch" style="background:${colors[i]}"></i><bdi>${name}</bdi>`);
}

const table = (head: Markup, body: readonly Markup[], kind = ""): Markup =>
  html`<div class="scroll"><table class="${kind}"><thead><tr>${head}</tr></thead><tbody>${body}</tbody></table></div>`;

/** The whole recording, by class and movement. */
export function classTable(count: TrafficCount): Markup {
  const { bins, movements } = count;
  const row = (label: string, pick: Pick, kind?: string) => {
    const wanted = (cell: Bin["counts"][number]) =>
      pick.class ? cell.class === pick.class : cell.roadUser === "motor";
    const cells = movements.map(({ name }, index) => {
      const total = tally(bins, (cell) => wanted(cell) && cell.movement === name);
      return html`<td>${pickable(total, { movements: [index] })}</td>`;
    });
    return html`<tr class="${kind}" ${picks(pick)}><th>${label}</th>${cells}<td class="total">${pickable(tally(bins, wanted))}</td></tr>`;
  };
  const classes = countedClasses(bins);
  const rowsOf = (motor: boolean) =>
    classes.filter(({ roadUser }) => (roadUser === "motor") === motor).map(({ name }) => row(name, { class: name }));
  return table(
    html`<th>Class</th>${movementLabels(count).map((label) => html`<th>${label}</th>`)}<th>Total</th>`,
    [...rowsOf(true), row("Motor vehicles", MOTOR, "total"), ...rowsOf(false)],
    "classes",
  );
}

/** Every bin, by movement. A run of bins with no data takes one row. */
export function binTable(count: TrafficCount): Markup {
  const { bins, movements, clock, peakHours } = count;
  const bicyclesIn = (some: readonly Bin[]) => tally(some, ({ roadUser }) => roadUser === "bicycle");
  const [bicycles, pedestrians] = [bicyclesIn(bins) > 0, bins.some((bin) => bin.pedestrians > 0)];
  const span = movements.length + 2 + Number(bicycles) + Number(pedestrians);
  const manyDays = dayOf(clock, bins[0].start) !== dayOf(clock, bins[bins.length - 1].start);
  const rows = bins.map((bin, i) => {
    const { start, end, coverage } = bin;
    const earlier: Bin | undefined = bins[i - 1];
    if (coverage === 0) {
      if (earlier?.coverage === 0) return html``;
      const until = bins.find((later) => later.start > start && later.coverage > 0)?.start ?? bins[bins.length - 1].end;
      return html`<tr class="no-data"><th>${showTime(clock, start)}</th><td colspan="${span}">No data: ${showPeriod(clock, { start, end: until })}</td></tr>`;
    }
    const newDay =
      manyDays && (!earlier || earlier.coverage === 0 || dayOf(clock, earlier.start) !== dayOf(clock, start));
    const repeated = clock.momentsAt(clock.wall(start)).indexOf(start) > 0;
    const inPeak = peakHours.some((hour) => start >= hour.start && start < hour.end);
    return html`${newDay && html`<tr class="day"><th colspan="${span + 1}">${showDate(clock, start)}</th></tr>`}
      <tr class="${inPeak && "peak"}" ${picks({ during: { start, end, label: showPeriod(clock, bin) } })}>
      <th>${showTime(clock, start)}${repeated && " (again)"}</th>
      ${movements.map(({ name }, index) => html`<td>${pickable(motorVolume([bin], [name]), { ...MOTOR, movements: [index] })}</td>`)}
      <td class="total">${pickable(motorVolume([bin]), MOTOR)}</td>
      ${bicycles && html`<td>${pickable(bicyclesIn([bin]), { roadUser: "bicycle" })}</td>`}
      ${pedestrians && html`<td>${pickable(bin.pedestrians, { reasons: ["pedestrian"] })}</td>`}
      <td class="${coverage < 1 ? "partial" : "zero"}">${Math.max(1, Math.floor(100 * coverage))}&nbsp;%</td></tr>`;
  });
  return table(
    html`<th>From</th>${movementLabels(count).map((label) => html`<th>${label}</th>`)}<th>Total</th>
      ${bicycles && html`<th>Bicycles</th>`}${pedestrians && html`<th>On foot</th>`}<th>Recorded</th>`,
    rows,
    "bins",
  );
}

/** One peak hour's volumes and factors. */
export function peakTable(count: TrafficCount, hour: PeakHour): Markup {
  const labels = movementLabels(count);
  const rows = peakFlows(count, hour).map(({ approach, movement, volume, factor }) => {
    const movements = count.movements.flatMap((each, index) =>
      (movement ?? each.name) === each.name && (approach ?? each.approach) === each.approach ? [index] : [],
    );
    const label = movement !== null ? labels[movements[0]] : approach === null ? "Junction" : `Approach ${approach}`;
    return html`<tr class="${movement !== null ? "" : approach === null ? "total" : "subtotal"}"><th>${label}</th>
      <td>${pickable(volume, { ...MOTOR, movements })}</td><td>${showFactor(factor)}</td></tr>`;
  });
  return table(html`<th>Movement</th><th>Vehicles</th><th>Peak hour factor</th>`, rows);
}

/** What was tracked and not counted, by reason. */
export function uncountedTable({ vehicles }: TrafficCount): Markup {
  const totals = Object.entries(REASONS)
    .map(([reason, words]) => ({ reason, words, total: vehicles.filter((each) => each.reason === reason).length }))
    .filter(({ total }) => total > 0)
    .sort((a, b) => b.total - a.total);
  if (totals.length === 0) return html`<p>Everything that was tracked was counted.</p>`;
  const rows = totals.map(
    ({ reason, words, total }) =>
      html`<tr><th>${words}<br><code>${reason}</code></th><td>${pickable(total, { reasons: [reason] })}</td></tr>`,
  );
  return table(html`<th>Reason</th><th>Tracked things</th>`, rows, "reasons");
}
