// The page's text and controls. Labels come from users' files, so they are only ever set as text.
import type { Classification } from "@trajnet/engine";

export const element = <Kind extends HTMLElement = HTMLInputElement>(id: string): Kind =>
  document.getElementById(id) as Kind;

export interface ClassRow {
  readonly label: string;
  readonly color: string;
  readonly tracks: number;
  readonly isTaught: boolean;
}

const bars = new Map<string, HTMLElement>();

export function say(id: string, text: string, isFailure = false): void {
  element(id).textContent = text;
  element(id).classList.toggle("failed", isFailure);
}

export function showClasses(classes: readonly ClassRow[], onTeach: (label: string | undefined) => void): void {
  bars.clear();
  const rows = classes.map(({ label, color, tracks, isTaught }) => {
    const row = element<HTMLTemplateElement>("class-row").content.children[0].cloneNode(true) as HTMLElement;
    const [name, bar, count, button] = row.children as Iterable<HTMLElement>;
    row.style.setProperty("--color", color);
    name.textContent = name.title = label;
    count.textContent = String(tracks);
    button.ariaPressed = String(isTaught);
    button.onclick = () => onTeach(isTaught ? undefined : label);
    if (isTaught) button.textContent = "Done";
    bars.set(label, bar);
    return row;
  });
  element("classes").replaceChildren(...rows);
  element("answer").classList.remove("shown");
}

export function showAnswer({ label, confidence, novelty }: Classification, color: string): void {
  const isNovel = novelty > 1;
  say("label", label);
  say("detail", `${Math.round(100 * confidence)} % sure${isNovel ? ", but unlike any track in training" : ""}`);
  element("answer").style.setProperty("--color", isNovel ? "var(--soft)" : color);
  element("answer").classList.add("shown");
}

export function showProbabilities(labels: readonly string[], probabilities: Float32Array): void {
  for (const [i, label] of labels.entries()) {
    bars.get(label)?.style.setProperty("--share", `${(100 * probabilities[i]).toFixed(1)}%`);
  }
}

/** Calls back with files that were chosen, or dropped anywhere on the page. */
export function onFiles(open: (files: File[]) => void): void {
  const { body } = document;
  const input = element("files");
  element("open").onclick = () => input.click();
  input.onchange = () => {
    open([...(input.files ?? [])]);
    input.value = "";
  };
  body.ondragover = (event) => {
    event.preventDefault();
    body.classList.add("dropping");
  };
  body.ondragleave = () => body.classList.remove("dropping");
  body.ondrop = (event) => {
    event.preventDefault();
    body.classList.remove("dropping");
    if (event.dataTransfer?.files.length) open([...event.dataTransfer.files]);
  };
}

export function download(name: string, bytes: Uint8Array): void {
  const href = URL.createObjectURL(new Blob([bytes.slice()]));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  URL.revokeObjectURL(href);
}
