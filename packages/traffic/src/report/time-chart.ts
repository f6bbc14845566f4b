import { BIN_SECONDS } from "../clock/clock.js";
import { motorVolume } from "../count/bins.js";
import type { TrafficCount } from "../count-traffic.js";
import { movementColors } from "./colors.js";
import { figure, html, type Markup } from "./markup.js";
import { picks } from "./pick.js";
import { dayOf, showDate, showPeriod, showTime } from "./times.js";

const [WIDTH, HEIGHT, LEFT, TOP, BOTTOM] = [1100, 270, 46, 26, 24];
const MOST_TIME_LABELS = 13;
/** A count of up to two days fits one chart, and a longer one gets a chart for each day. */
const MOST_BINS_A_CHART = 200;

/** Motor vehicles in each bin, stacked by movement, with the peak hours and what was not recorded. */
export function timeCharts(count: TrafficCount): Markup {
  const { bins, clock } = count;
  const tallest = bins.reduce((most, bin) => Math.max(most, motorVolume([bin])), 4);
  if (bins.length <= MOST_BINS_A_CHART) return chart(count, tallest);
  const dayOfBin = (start: number) => (clock.dated ? dayOf(clock, start) : Math.floor(start / 86_400));
  const days = [...new Set(bins.filter(({ coverage }) => coverage > 0).map(({ start }) => dayOfBin(start)))];
  return html`${days.map((day) => {
    const own = bins.filter(({ start }) => dayOfBin(start) === day);
    return html`${clock.dated && html`<h3>${showDate(clock, own[0].start)}</h3>`}${chart({ ...count, bins: own }, tallest)}`;
  })}`;
}

function chart({ bins, movements, clock, peakHours }: TrafficCount, tallest: number): Markup {
  const colors = movementColors(movements);
  const power = 10 ** Math.floor(Math.log10(tallest / 4));
  const step = power * ([1, 2, 5, 10].find((multiple) => 5 * multiple * power >= tallest) ?? 10);
  const steps = Math.ceil(tallest / step);
  const floor = HEIGHT - BOTTOM;
  const unit = (floor - TOP) / (steps * step);
  const slot = (WIDTH - LEFT - 24) / Math.max(4, bins.length);
  const xOf = (moment: number) => LEFT + (slot * (moment - bins[0].start)) / BIN_SECONDS;
  const [first, last] = [bins[0].start, bins[bins.length - 1].end];

  const grid = Array.from({ length: steps + 1 }, (_, line) => {
    const y = floor - unit * step * line;
    return html`<path class="grid" d="M${LEFT},${y} H${xOf(last)}"/><text x="${LEFT - 8}" y="${y + 4}" text-anchor="end">${figure(step * line)}</text>`;
  });
  const every = [1, 2, 4, 8, 12, 16, 24].find((length) => bins.length / length < MOST_TIME_LABELS) ?? 24;
  const ticks = [...bins.map(({ start }) => start), last]
    .filter((moment) => clock.wall(moment) % (every * BIN_SECONDS) === 0)
    .map(
      (moment) =>
        html`<text x="${xOf(moment)}" y="${HEIGHT - 6}" text-anchor="middle">${showTime(clock, moment)}</text>`,
    );
  const peaks = peakHours
    .filter(({ start, end }) => end > first && start < last)
    .map(({ start, end }) => {
      const [from, to] = [xOf(Math.max(start, first)), xOf(Math.min(end, last))];
      return html`<rect class="peak" x="${from}" y="${TOP - 22}" width="${to - from}" height="${floor - TOP + 22}"/>
        <text class="peak-name" x="${(from + to) / 2}" y="${TOP - 8}" text-anchor="middle">Peak</text>`;
    });
  const bars = bins.map((bin) => {
    const { start, end, coverage } = bin;
    const label = showPeriod(clock, bin);
    const box = (x: number, width: number, top: number, height: number) =>
      html`x="${x}" y="${top}" width="${width}" height="${height}"`;
    const missing = coverage < 1 && html`<rect fill="url(#not-recorded)" ${box(xOf(start), slot, TOP, floor - TOP)}/>`;
    let top = floor;
    const stack = movements.map(({ name }, index) => {
      const height = unit * motorVolume([bin], [name]);
      top -= height;
      return (
        height > 0 && html`<rect fill="${colors[index]}" ${box(xOf(start) + 0.12 * slot, 0.76 * slot, top, height)}/>`
      );
    });
    if (coverage === 0) return html`<g><title>${label}: no data</title>${missing}</g>`;
    return html`<g class="bar" ${picks({ roadUser: "motor", during: { start, end, label } })}>
      <title>${label}: ${figure(motorVolume([bin]))}</title>${missing}${stack}</g>`;
  });
  return html`<svg class="time-chart" viewBox="0 0 ${WIDTH} ${HEIGHT}" role="img" aria-label="Motor vehicles in each 15 minutes">
    <pattern id="not-recorded" width="6" height="6" patternUnits="userSpaceOnUse" patternTransform="rotate(45)">
      <path d="M3,0 V6" stroke="#c3c9d2" stroke-width="1.2"/></pattern>${peaks}${grid}${bars}${ticks}</svg>`;
}
