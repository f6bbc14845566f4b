import { escapeMarkup } from "@trajnet/preprocess";
import type { DataSet, DataSetRow } from "../data-sets.js";
import { DATA_SETS, type NetworkName, titleOf } from "../names.js";
import type { Results } from "../results.js";
import {
  accuracyTable,
  type Cell,
  dataSetTable,
  howScored,
  parameterTable,
  type Table,
  timingTable,
} from "../tables.js";
import { accuracyFigure, colorOf, MARKS } from "./figure.js";
import { sceneThumbnail } from "./scene.js";
import { STYLE } from "./style.js";

const FIRST_FIGURE = 5;

const CREDITS = {
  cross: "simulated (Morris and Trivedi)",
  traffic: "real (Lin and others)",
  vmt: "real (Morris and Trivedi)",
};

/** The whole page: one file, with no script and nothing to fetch. */
export function renderPage(results: Results, dataSets: readonly DataSet[]): string {
  const scenes = dataSets.map(
    ({ name, tracks }) =>
      `<figure>${sceneThumbnail(tracks)}<figcaption><b>${titleOf(name)}</b>, ${CREDITS[name]}</figcaption></figure>`,
  );
  const shortened = results.shortened.map((sentence) => `<li>${escapeMarkup(sentence)}</li>`).join("");
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>TrajNet, reproduced</title>
<style>${STYLE}</style>
<header>
<h1>TrajNet, reproduced</h1>
<p>The tables and figures of Oh, Lim and Chung, <a href="https://doi.org/10.5220/0010243304080416"><cite>TrajNet: An Efficient and
Effective Neural Network for Vehicle Trajectory Classification</cite></a> (ICPRAM 2021), measured again, with the paper's values beside ours.</p>
<p>Our accuracies are <b>honest</b>: they score the final weights. The paper's are <b>optimistic</b>: each is the best test score
at any training step of ten runs, so the test set chose the weights. TrajNet-D is ours, and is not in the paper.</p>
<pre>${escapeMarkup(results.command)}</pre>
${shortened && `<aside><strong>This run does less than the paper.</strong><ul>${shortened}</ul></aside>`}
</header>
<main>
${section("Table 1", "Data sets", `${table(dataSetTable(results))}<div class="scenes">${scenes.join("")}</div>`)}
${results.accuracy.length > 0 ? results.dataSets.map((row) => accuracySection(row, results)).join("\n") : ""}
${results.timing.length > 0 ? timingSection(results) : ""}
${section(
  "Table 3",
  "Parameters",
  `<p>At 19 classes, with batch norm's moving statistics. The paper's LSTM is larger by the second bias that cuDNN keeps.</p>
${table(parameterTable(results))}`,
)}
</main>
<footer><p>Every number on this page is also in <a href="results.json">results.json</a>.</p></footer>
</html>
`;
}

function accuracySection(row: DataSetRow, results: Results): string {
  const scores = accuracyTable(row.dataSet, results);
  const { seeds } = results.accuracy[0];
  const spread = seeds > 1 ? ` Mean ± standard deviation of ${seeds} runs.` : "";
  const key = (kind: keyof typeof MARKS, text: string): string => `<span><svg>${MARKS[kind](8, 8)}</svg>${text}</span>`;
  return section(
    `Figure ${FIRST_FIGURE + DATA_SETS.indexOf(row.dataSet)}`,
    `Accuracy on ${titleOf(row.dataSet)}`,
    `<p>${howScored(row, results)}${spread} M is the number of points that a track is resampled to. The axis is stretched near 100 %.</p>
<div class="key">${scores.rows.map(({ network }) => network && `<span>${swatch(network)}${titleOf(network)}</span>`).join("")}</div>
<div class="key">${key("honest", "ours, honest")}${results.protocol === "paper" ? key("optimistic", "ours, optimistic") : ""}${key("paper", "the paper's text, optimistic; its means are over all four M")}</div>
<div class="wide">${accuracyFigure(row.dataSet, results)}</div>
${table(scores)}`,
  );
}

function timingSection(results: Results): string {
  return section(
    "Table 2",
    "Seconds to classify 9,500 tracks",
    `<p>CROSS's test tracks or, without them, its training tracks five times over. Each time is the median of ${results.timing[0].repeats} passes
after a warm-up, and leaves out resampling and the drawing of the CNN's pictures. Ours are from ${escapeMarkup(results.machine)};
the paper's are from a TITAN Xp GPU.</p>
${table(timingTable(results))}`,
  );
}

function section(number: string, title: string, body: string): string {
  return `<section><h2><small>${number}</small> ${title}</h2>\n${body}</section>`;
}

const swatch = (network: NetworkName): string => `<i class="swatch" style="background:${colorOf(network)}"></i>`;

function table({ head, rows, wordColumns, paperName }: Table): string {
  const align = (column: number): string => (column < wordColumns ? ' class="words"' : "");
  const cell = ({ text, optimistic, paper }: Cell, column: number): string =>
    `<td${align(column)}>${text}${optimistic ? `<small class="optimistic">optimistic ${optimistic}</small>` : ""}${paper ? `<small>${paperName} ${paper}</small>` : ""}</td>`;
  const body = rows.map(({ network, cells: [name, ...values] }) => {
    const heading = `<th scope="row"${align(0)}>${network ? swatch(network) : ""}${name.text}</th>`;
    return `<tr>${heading}${values.map((value, index) => cell(value, index + 1)).join("")}</tr>`;
  });
  const headings = head.map((name, column) => `<th scope="col"${align(column)}>${name}</th>`).join("");
  return `<div class="wide"><table><thead><tr>${headings}</tr></thead><tbody>\n${body.join("\n")}\n</tbody></table></div>`;
}
