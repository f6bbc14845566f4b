import { describeEdit } from "../../site/edits.js";
import { formatSite } from "../../site/site-file.js";
import { html } from "../markup.js";
import type { PageData } from "../page-data.js";
import { around, fill, find } from "./dom.js";
import { Draft } from "./draft.js";
import { editOnMap } from "./editor-map.js";
import { editMovements } from "./editor-table.js";
import { drawTracks } from "./track-map.js";
import type { View } from "./view.js";

/** Builds the editor, whose result is a new `site.json`. The page's own numbers stay as they were counted. */
export function openEditor(editor: HTMLElement, data: PageData, view: View): void {
  fill(
    editor,
    html`<h2>Correct the site</h2>
    <p class="hint">Make your corrections, save <code>site.json</code>, and add <code>--site site.json</code> to the same command.
      The numbers above change only then.${!data.site.yAxis && html` To have left and right named, add <code>--y-axis down</code> for a picture or <code>up</code> for a map.`}</p>
    <form><div class="pair map-first"><div>
      <p class="tools"><button type="button" class="action" data-tool="north">Point to north</button>
        <label>or type it: <input id="north" type="number" min="0" max="360" step="any" aria-label="North, in degrees clockwise from the top">°</label>
        <button type="button" class="action" data-tool="leg">Add a leg</button>
        <button type="button" class="action" data-tool="area">Exclude an area</button></p>
      <div class="map"></div><p class="hint" id="tool-hint" role="status"></p>
      <h3>Edits</h3><ul id="edits"></ul>
      <p><button type="button" class="action primary" id="save">Save site.json</button></p></div>
    <div class="scroll"><table><thead><tr><th>Legs</th><th title="Tracks that it was learnt from, whole or not. This is not the count.">Learnt from</th><th>Name</th><th>Count with</th>
      <th>Ignore</th><th title="Still counted, and each raises an alert">Forbid</th></tr></thead><tbody></tbody></table></div></div></form>`,
  );
  const draft = new Draft(data.site);
  const map = find(".map", editor);
  view.mount(map, { canvas: true });
  drawTracks(map, data.vehicles, data, view);
  editMovements(find("tbody", editor), draft, editOnMap(editor, draft, view));

  const north = find<HTMLInputElement>("#north", editor);
  const list = find("#edits", editor);
  draft.watch(() => {
    const { edits } = draft.site;
    const degrees = edits.findLast((edit) => edit.kind === "north")?.degrees;
    if (document.activeElement !== north || (degrees !== undefined && degrees !== north.valueAsNumber)) {
      north.value = String(degrees ?? "");
    }
    const items = edits.map(
      (edit, index) => html`<li>${describeEdit(edit)} <button type="button" data-undo="${index}">Undo</button></li>`,
    );
    fill(list, edits.length > 0 ? html`${items}` : html`<li class="hint">None yet.</li>`);
  });
  north.addEventListener("input", () => draft.set({ kind: "north", degrees: north.valueAsNumber }, north.value !== ""));
  list.addEventListener("click", (event) => {
    const button = around(event, "[data-undo]");
    if (button) draft.undo(draft.site.edits[Number(button.dataset.undo)]);
  });

  let saved = JSON.stringify(data.site.edits);
  const form = find<HTMLFormElement>("form", editor);
  form.addEventListener("submit", (event) => event.preventDefault());
  find("#save", editor).addEventListener("click", () => {
    if (!form.reportValidity()) return;
    const href = URL.createObjectURL(new Blob([formatSite(draft.site)], { type: "application/json" }));
    Object.assign(document.createElement("a"), { href, download: "site.json" }).click();
    saved = JSON.stringify(draft.site.edits);
  });
  addEventListener("beforeunload", (event) => saved !== JSON.stringify(draft.site.edits) && event.preventDefault());
}
