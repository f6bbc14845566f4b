// Trains on a worker whenever the tracks change, and classifies the pen's track at every move.
import { readTracks, simulateTracks } from "@trajnet/datasets";
import type { Classifier } from "@trajnet/engine";
import { createPool } from "@trajnet/engine/browser";
import { labelColor, type Trajectory } from "@trajnet/preprocess";
import { download, element, onFiles, say, showAnswer, showClasses, showProbabilities } from "./panel.js";
import { Stage } from "./stage.js";

const pool = createPool({ threads: 1 });
const stage = new Stage(element("tracks"), element("pen"), draw);

let tracks: Trajectory[] = [];
let labels: string[] = [];
/** The class that drawn tracks are added to. With none, they are classified. */
let taught: string | undefined;
let classifier: Classifier | undefined;
let training = new AbortController();

const colorOf = (label?: string): string => (label === undefined ? "#5d687c" : labelColor(labels.indexOf(label)));

function draw(track: Trajectory, isFinished: boolean): void {
  if (taught !== undefined && isFinished) {
    tracks.push({ ...track, id: `drawn ${tracks.length + 1}`, label: taught });
    show();
    train();
  } else if (taught === undefined && classifier) {
    const answer = classifier.classify(track);
    stage.trace(track, answer.novelty > 1 ? undefined : answer.label);
    showAnswer(answer, colorOf(answer.label));
    showProbabilities(classifier.labels, classifier.predict(classifier.prepare([track])));
  } else {
    stage.trace(track, taught);
  }
}

async function train(): Promise<void> {
  training.abort();
  training = new AbortController();
  const { signal } = training;
  setClassifier(undefined);
  if (new Set(tracks.map(({ label }) => label)).size < 2) return say("status", "Training needs tracks of two classes.");
  say("status", "Training…");
  const started = performance.now();
  try {
    const trained = await pool.train(tracks, {
      scale: element("shape-only").checked ? "track" : "scene",
      // Crops teach it to place a track that is only half drawn.
      partial: true,
      signal,
      onProgress: ({ done, total }) => Object.assign(element("progress"), { max: total, value: done }),
    });
    signal.throwIfAborted();
    setClassifier(trained);
    const seconds = ((performance.now() - started) / 1000).toFixed(1);
    say("status", `Trained on ${tracks.length.toLocaleString("en")} tracks in ${seconds} s.`);
  } catch (error) {
    if (!signal.aborted) say("status", (error as Error).message, true);
  }
}

function setClassifier(next: Classifier | undefined): void {
  classifier = next;
  element("save").disabled = next === undefined;
  if (!next) element<HTMLProgressElement>("progress").value = 0;
}

function show(): void {
  stage.show({ tracks, colorOf, yUp: element("y-up").checked });
  const countOf = (name: string): number => tracks.filter(({ label }) => label === name).length;
  showClasses(
    labels.map((label) => ({ label, color: colorOf(label), tracks: countOf(label), isTaught: label === taught })),
    teach,
  );
  if (taught !== undefined) say("hint", `Draw a few examples of “${taught}”, then press Done.`);
  else if (labels.length < 2) say("hint", "Add a class to teach, or drop a file of tracks here.");
  else say("hint", "Draw a track, or drop a file of tracks here. A dot marks where each track ends.");
}

function teach(label: string | undefined): void {
  if (label !== undefined && !labels.includes(label)) labels.push(label);
  taught = label;
  show();
}

function start(next: Trajectory[], source: string): void {
  tracks = next;
  labels = [...new Set(tracks.map(({ label }) => String(label)))].sort(
    new Intl.Collator("en", { numeric: true }).compare,
  );
  element("y-up").checked = (tracks[0]?.space?.kind ?? "image") !== "image";
  say("source", source);
  stage.fit(tracks);
  teach(undefined);
  train();
}

async function open(files: File[]): Promise<void> {
  say("source", "Reading…");
  const { tracks: read, skippedRows, notes } = await readTracks(files);
  const name = files.length === 1 ? files[0].name : `${files.length} files`;
  const remarks = [...(skippedRows > 0 ? [`Rows skipped: ${skippedRows}.`] : []), ...notes].join(" ");
  const labelled = read.filter(({ label }) => label !== undefined);
  if (labelled.length > 0)
    return start(labelled, `${name}: ${labelled.length} of ${read.length} tracks have labels. ${remarks}`);

  const { cluster } = (await import("@trajnet/traffic")).clusterTracks(read);
  const grouped = read.map((track, i) => ({ ...track, label: `path ${cluster[i] + 1}` }));
  start(grouped, `${name}: ${read.length} tracks with no labels, grouped by path. ${remarks}`);
}

const simulate = (): void => start(simulateTracks(), "A simulated crossroads. NBL is northbound, turning left.");

onFiles((files) => open(files).catch((error) => say("source", error.message, true)));
element("simulate").onclick = simulate;
element("blank").onclick = () => start([], "Your own drawings.");
element("y-up").onchange = show;
element("shape-only").onchange = train;
element("save").onclick = () => classifier && download("browser.model", classifier.toBytes());
element("new-class").onsubmit = (event) => {
  event.preventDefault();
  teach(element("name").value.trim() || undefined);
  element("name").value = "";
};
simulate();
