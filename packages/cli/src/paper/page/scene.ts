import { boundsOf, labelColor, resample, type Trajectory } from "@trajnet/preprocess";

const TRACKS_OF_A_CLASS = 10;
const POINTS_DRAWN = 24;
const SIZE = 1000;

/** A thumbnail of a data set: a few tracks of each class, in the class's colour. */
export function sceneThumbnail(tracks: readonly Trajectory[]): string {
  const labels = [...new Set(tracks.map(({ label }) => label))];
  const classes = labels.map((label) =>
    tracks
      .filter((track) => track.label === label)
      .slice(0, TRACKS_OF_A_CLASS)
      .map((track) => resample(track, { points: POINTS_DRAWN })),
  );
  const [minX, minY, maxX, maxY] = boundsOf(classes.flat());
  const scale = SIZE / (Math.max(maxX - minX, maxY - minY) || 1);
  const line = ({ xy }: Trajectory): string =>
    `<polyline points="${xy.map((value, i) => Math.round(scale * (value - (i % 2 ? minY : minX)))).join(" ")}"/>`;
  const groups = classes.map((members, index) => `<g color="${labelColor(index)}">${members.map(line).join("")}</g>`);
  const box = `0 0 ${Math.ceil(scale * (maxX - minX))} ${Math.ceil(scale * (maxY - minY))}`;
  return `<svg viewBox="${box}" role="img" aria-label="Tracks coloured by class">${groups.join("")}</svg>`;
}
