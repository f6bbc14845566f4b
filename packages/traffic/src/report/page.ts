import { ALERT_KINDS } from "../alerts/alert.js";
import type { PeakHour } from "../count/peak-hour.js";
import type { TrafficCount } from "../count-traffic.js";
import { UNKNOWN_CLASS } from "../repair/classes.js";
import { describeEdit } from "../site/edits.js";
import { assumptionsOf } from "./assumptions.js";
import { SCRIPT, STYLE } from "./browser.generated.js";
import { binTable, classTable, movementLabels, peakTable, uncountedTable } from "./count-tables.js";
import { flowDiagram } from "./flow-diagram.js";
import { figure, html, Markup, plural } from "./markup.js";
import { momentShower, pageData } from "./page-data.js";
import { type Pick, pickable, picks } from "./pick.js";
import { PEAK_NAMES, showFactor, totalsOf, UNPLACED } from "./summary.js";
import { timeCharts } from "./time-chart.js";
import { showPeriod, showTimes } from "./times.js";

/** More would be a fault of the site, not a list to read. All of them still show when their number is clicked. */
const MOST_ALERTS_DRAWN = 600;

export interface ReportOptions {
  /** What was counted, such as the junction's name. */
  readonly title?: string;
  /** A frame from the camera, at the size that was tracked, as the bytes of a PNG, JPEG, GIF or WebP file. */
  readonly background?: Uint8Array;
}

/**
 * The text of `report.html`: one page that needs no other file and no network.
 *
 * @example
 * await writeFile("report.html", renderReport(count, { title: "Main Street at 5th Avenue" }));
 */
export function renderReport(count: TrafficCount, { title = "", background }: ReportOptions = {}): string {
  const { clock, recording, bins, site } = count;
  // In a script element, only "<" can begin anything but text.
  const data = new Markup(JSON.stringify(pageData(count, background)).replaceAll("<", "\\u003c"));
  const legend = html`<p class="legend">${movementLabels(count).map(
    (label, index) => html`<button ${picks({ movements: [index] })}>${label}</button>`,
  )}</p>`;
  return html`<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<title>Turning-movement count${title && `: ${title}`}</title><link rel="icon" href="data:,">
<style>${new Markup(STYLE)}</style></head><body>
<header><p class="kicker">Turning-movement count</p><h1>${title || showPeriod(clock, recording)}</h1>
  <p>${showPeriod(clock, recording)}${clock.dated ? clock.timeZone && ` (${clock.timeZone})` : " from the start"}</p>
  <nav><a href="#flows">Flows</a><a href="#over-time">Over time</a><a href="#peak-hours">Peak hours</a>
  <a href="#alerts">Alerts</a><a href="#uncounted">Not counted</a><a href="#editor">Correct the site</a>
  <span>Click any number to see its tracks.</span></nav></header>
<main>${tiles(count)}
${notes("What was assumed", assumptionsOf(count))}
${notes(
  "Stated outages",
  recording.outages.filter(({ assumed }) => !assumed).map((outage) => showPeriod(clock, outage)),
)}
${notes("Edits applied to the site", site.edits.map(describeEdit))}
<section id="flows"><h2>Flows</h2><div class="pair">
  <figure>${flowDiagram(count, bins)}<figcaption>Motor vehicles over the whole recording. Each counts once, when it is nearest the junction's middle.</figcaption></figure>
  <figure><div id="all-tracks" class="map"></div>${legend}<figcaption>Tracks by movement. <span id="all-tracks-note"></span></figcaption></figure>
  </div>${classTable(count)}</section>
<section id="over-time"><h2>Motor vehicles in each 15 minutes</h2><figure>${timeCharts(count)}${legend}
  ${bins.some(({ coverage }) => coverage < 1) && html`<figcaption>Hatched bins were not recorded, or only in part.</figcaption>`}</figure>
  ${binTable(count)}</section>
<section id="peak-hours"><h2>Peak hours</h2>${
    count.peakHours.length > 0
      ? count.peakHours.map((hour) => peakHour(count, hour))
      : html`<p>There is none: a peak hour needs traffic in four consecutive bins that were recorded in full.</p>`
  }</section>
<section id="alerts"><h2>Alerts</h2>${alerts(count)}</section>
<section id="uncounted"><h2>Not counted</h2><div class="pair">${uncountedTable(count)}
  <figure><div id="uncounted-tracks" class="map"></div><figcaption>The tracks that no movement's count holds. A short piece may be more of a vehicle that did count; a long one that crosses the junction is a miss. <span id="uncounted-tracks-note"></span></figcaption></figure></div></section>
<section id="editor"><h2>Correct the site</h2><noscript>The maps and the editor need JavaScript.</noscript></section>
</main><footer>Counted by TrajNet. <code>vehicles.csv</code> lists the tracks behind every number.</footer>
<script type="application/json" id="page-data">${data}</script><script>${new Markup(SCRIPT)}</script></body></html>
`.text;
}

function notes(heading: string, lines: readonly string[]): Markup | false {
  return (
    lines.length > 0 && html`<aside><h2>${heading}</h2><ul>${lines.map((line) => html`<li>${line}</li>`)}</ul></aside>`
  );
}

const during = ({ clock }: TrafficCount, { start, end }: PeakHour): Pick => ({
  during: { start, end, label: showPeriod(clock, { start, end }) },
});

function tiles(count: TrafficCount): Markup {
  const { clock, peakHours } = count;
  const tile = (name: string, value: Markup, detail?: string) =>
    html`<div><dt>${name}</dt><dd>${value}${detail && html`<small>${detail}</small>`}</dd></div>`;
  const { motor, bicycles, pedestrians, unplaced, alerted } = totalsOf(count);
  const peaks = Object.keys(PEAK_NAMES).flatMap((period) =>
    peakHours
      .filter((hour) => hour.period === period)
      .sort((a, b) => b.volume - a.volume)
      .slice(0, 1),
  );
  return html`<dl class="tiles">
    ${tile("Motor vehicles", pickable(motor, { roadUser: "motor" }), `in ${plural(count.movements.length, "movement")}`)}
    ${peaks.map((hour) =>
      tile(
        PEAK_NAMES[hour.period],
        pickable(hour.volume, { roadUser: "motor", ...during(count, hour) }),
        `${peakHours.length > peaks.length ? showPeriod(clock, hour) : showTimes(clock, hour)}, factor ${showFactor(hour.factor)}`,
      ),
    )}
    ${bicycles > 0 && tile("Bicycles", pickable(bicycles, { roadUser: "bicycle" }))}
    ${pedestrians > 0 && tile("Pedestrians", pickable(pedestrians, { reasons: ["pedestrian"] }))}
    ${tile("Not placed", pickable(unplaced, { reasons: UNPLACED }), "moved, with no clear movement")}
    ${tile("Vehicles with alerts", pickable(alerted, { alert: "any" }))}</dl>`;
}

function peakHour(count: TrafficCount, hour: PeakHour): Markup {
  const quarters = count.bins.filter(({ start }) => start >= hour.start && start < hour.end);
  return html`<article ${picks(during(count, hour))}><h3>${PEAK_NAMES[hour.period]}: ${showPeriod(count.clock, hour)}</h3>
    <div class="pair"><figure>${flowDiagram(count, quarters)}</figure>${peakTable(count, hour)}</div></article>`;
}

function alerts(count: TrafficCount): Markup {
  const { alerts, vehicles } = count;
  if (alerts.length === 0) return html`<p>No vehicle raised an alert.</p>`;
  const shown = momentShower(count);
  const groups = Object.entries(ALERT_KINDS).map(([kind, words]) => {
    const cards = alerts.slice(0, MOST_ALERTS_DRAWN).map(
      (alert, index) =>
        alert.kind === kind &&
        html`<figure><div class="map" data-alert="${index}"></div><figcaption><b>${shown(alert.time)}</b>
          ${alert.class !== UNKNOWN_CLASS && `${alert.class},`}
          ${alert.trackIds.length > 1 ? "tracks" : "track"} ${alert.trackIds.join(" ")}</figcaption></figure>`,
    );
    const total = vehicles.filter(({ anomaly }) => anomaly === kind).length;
    const heading = html`<h3>${words}${total > 0 && html`: ${pickable(total, { alert: kind })}`}</h3>`;
    return alerts.some((alert) => alert.kind === kind) && html`${heading}<div class="cards">${cards}</div>`;
  });
  return html`<p class="hint">Each is drawn in red over the usual paths, with a ring where the alert was raised.
    ${alerts.length > MOST_ALERTS_DRAWN && `Only the first ${MOST_ALERTS_DRAWN} of ${figure(alerts.length)} are drawn.`}</p>${groups}`;
}
