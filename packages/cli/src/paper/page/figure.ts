import { labelColor } from "@trajnet/preprocess";
import { type DataSetName, NETWORKS, type NetworkName, titleOf } from "../names.js";
import { type MeanScore, meanScore, type Results } from "../results.js";

const [WIDTH, HEIGHT] = [900, 320];
const PLOT = { left: 64, right: 892, top: 14, bottom: 284 };
const TICKS = [100, 99.5, 99, 98, 95, 90, 80, 50, 0];
/** Networks that tie would hide one another, so each is moved a little to the side. */
const DODGE = 15;

/** Logarithmic in the error, so that 99.0 and 99.5 stay apart on a figure that also holds 80. */
const depthOf = (accuracy: number): number => Math.log1p((100 - accuracy) / 0.5);

export const colorOf = (network: NetworkName): string => labelColor([0, 1, 2, 3, 6, 5, 9][NETWORKS.indexOf(network)]);

/** The marks of the figure and of its key, each centred on x, y. */
export const MARKS = {
  honest: (x: number, y: number): string => `<circle class="honest" cx="${x}" cy="${y}" r="4"/>`,
  optimistic: (x: number, y: number): string => `<circle class="optimistic" cx="${x}" cy="${y}" r="6"/>`,
  paper: (x: number, y: number): string => `<path class="paper" d="M${x} ${y - 7.5}l7.5 7.5-7.5 7.5-7.5-7.5z"/>`,
};

type Column = number | "mean";

interface Axes {
  x(column: Column, network?: NetworkName): number;
  y(accuracy: number): number;
}

/** One of Figures 5 to 7: each network's accuracy against M. */
export function accuracyFigure(dataSet: DataSetName, results: Results): string {
  const rows = results.accuracy.filter((row) => row.dataSet === dataSet);
  const stated = results.stated.filter((row) => row.dataSet === dataSet);
  const networks = [...new Set(rows.map(({ network }) => network))];
  const columns: Column[] = [...new Set(rows.map(({ points }) => points)), "mean"];
  const lowest = Math.min(99, ...rows.map(({ accuracy }) => accuracy), ...stated.map((row) => row.paperOptimistic));
  const ticks = TICKS.slice(0, TICKS.findIndex((tick) => tick <= lowest) + 1);
  const step = (PLOT.right - PLOT.left) / columns.length;
  const axes: Axes = {
    x: (column, network) => {
      const dodge = network ? DODGE * (networks.indexOf(network) - (networks.length - 1) / 2) : 0;
      return Math.round(PLOT.left + step * (columns.indexOf(column) + 0.5) + dodge);
    },
    y: (accuracy) =>
      Math.round(PLOT.top + ((PLOT.bottom - PLOT.top) * depthOf(accuracy)) / depthOf(Math.min(...ticks))),
  };

  const series = networks.map((network) => {
    const own = rows.filter((row) => row.network === network);
    const scores = new Map<Column, Score>([...own.map((row) => [row.points, row] as const), ["mean", meanScore(own)]]);
    const paper = stated
      .filter((row) => row.network === network)
      .map(({ points, paperOptimistic, lowerBound }) => {
        const mark = MARKS.paper(axes.x(points, network), axes.y(paperOptimistic));
        return titled(
          mark,
          `${titleOf(network)} in the paper: ${lowerBound ? "over " : ""}${paperOptimistic} % (optimistic)`,
        );
      });
    return `<g color="${colorOf(network)}">${paper.join("")}${drawScores(network, scores, axes)}</g>`;
  });
  return `<svg class="figure" viewBox="0 0 ${WIDTH} ${HEIGHT}" role="img" aria-label="Accuracy on ${titleOf(dataSet)} against M. The table below holds the values.">
<rect class="band" x="${PLOT.right - step}" y="${PLOT.top - 12}" width="${step}" height="${PLOT.bottom - PLOT.top + 22}" rx="6"/>
${ticks.map((tick) => `<path class="grid" d="M${PLOT.left} ${axes.y(tick)}H${PLOT.right}"/><text x="${PLOT.left - 10}" y="${axes.y(tick) + 4}" text-anchor="end">${tick} %</text>`).join("")}
${columns.map((column) => `<text x="${axes.x(column)}" y="${HEIGHT - 8}" text-anchor="middle">${nameOf(column)}</text>`).join("")}
${series.join("\n")}
</svg>`;
}

type Score = Pick<MeanScore, "accuracy" | "optimisticAccuracy">;

function drawScores(network: NetworkName, scores: ReadonlyMap<Column, Score>, axes: Axes): string {
  const kinds = [
    ["optimistic", "optimisticAccuracy"],
    ["honest", "accuracy"],
  ] as const;
  const drawn = kinds.flatMap(([kind, field]) => {
    const spots = [...scores].flatMap(([column, { [field]: value }]) =>
      value === undefined ? [] : [{ column, value, x: axes.x(column, network), y: axes.y(value) }],
    );
    const line = spots.filter(({ column }) => column !== "mean").map(({ x, y }) => `${x},${y}`);
    const marks = spots.map(({ column, value, x, y }) =>
      titled(MARKS[kind](x, y), `${titleOf(network)}, ${nameOf(column)}: ${value.toFixed(2)} % (${kind})`),
    );
    return [`<polyline class="${kind}" points="${line.join(" ")}"/>`, ...marks];
  });
  return drawn.join("");
}

const nameOf = (column: Column): string => (column === "mean" ? "Mean" : `M = ${column}`);
const titled = (mark: string, title: string): string => `<g><title>${title}</title>${mark}</g>`;
