import { layoutOf } from "../../site/layout.js";
import { html } from "../markup.js";
import { around, fill, find } from "./dom.js";
import type { Draft } from "./draft.js";

/** Wires the table in which movements are renamed, merged, ignored and forbidden. */
export function editMovements(body: HTMLElement, draft: Draft, singleOut: (key?: string) => void): void {
  let listed = "";

  // Rows are changed in place, so that typing and tabbing carry on undisturbed.
  draft.watch(() => {
    const { edits } = draft.site;
    const { movements } = layoutOf({
      ...draft.site,
      edits: edits.filter(({ kind }) => kind !== "rename" && kind !== "merge"),
    });
    const edited = layoutOf(draft.site).movements;
    const keys = movements
      .toSorted((a, b) => b.vehicles - a.vehicles || a.key.localeCompare(b.key))
      .map(({ key }) => key);
    if (keys.join() !== listed) fill(body, html`${keys.map((key) => rowOf(key, keys))}`);
    listed = keys.join();

    keys.forEach((key, index) => {
      const row = body.children[index];
      const input = (kind: string) => find<HTMLInputElement>(`[name=${kind}]`, row);
      const own = edits.filter((edit) => "movement" in edit && edit.movement === key);
      const movement = movements.find((each) => each.key === key);
      const name = input("rename");
      name.placeholder = movement?.name ?? key;
      const renamed = own.findLast((edit) => edit.kind === "rename")?.name ?? "";
      if (name.value.trim() !== renamed) name.value = renamed;
      const clash = edited.find((other) => other.key !== key && !other.mergedInto && other.name === renamed);
      name.setCustomValidity(clash ? `${clash.key} has this name. To count the two as one, merge them.` : "");
      input("merge").value = own.findLast((edit) => edit.kind === "merge")?.into ?? "";
      input("ignore").checked = own.some(({ kind }) => kind === "ignore");
      input("forbid").checked = own.some(({ kind }) => kind === "forbid");
      find(".seen", row).textContent = String(movement?.vehicles ?? 0);
      for (const option of row.querySelectorAll<HTMLOptionElement>("option[data-key]")) {
        const into = edited.find((other) => other.key === option.value);
        option.textContent = into?.name === option.value ? option.value : `${option.value} ${into?.name}`;
        // Merging into a merged movement could close a circle.
        option.disabled = into?.mergedInto !== undefined;
      }
    });
  });

  body.addEventListener("input", (event) => {
    const field = around<HTMLInputElement>(event, "[name]");
    const movement = around(event, "tr")?.dataset.movement;
    if (!field || !movement) return;
    const { name: kind, checked } = field;
    const value = field.value.trim();
    if (kind === "rename") draft.set({ kind, movement, name: value }, value !== "");
    if (kind === "merge") draft.set({ kind, movement, into: value }, value !== "");
    if (kind === "ignore" || kind === "forbid") draft.set({ kind, movement }, checked);
  });
  for (const type of ["pointerover", "focusin"]) {
    body.addEventListener(type, (event) => singleOut(around(event, "tr")?.dataset.movement));
  }
  body.addEventListener("pointerleave", () => singleOut());
}

const rowOf = (key: string, keys: readonly string[]) =>
  html`<tr data-movement="${key}"><th>${key}</th><td class="seen"></td>
    <td><input name="rename" aria-label="Name of ${key}" size="10"></td>
    <td><select name="merge" aria-label="Count ${key} with"><option value="">itself</option>
      ${keys.toSorted().map((other) => other !== key && html`<option data-key value="${other}"></option>`)}</select></td>
    <td><input name="ignore" type="checkbox" aria-label="Ignore ${key}"></td>
    <td><input name="forbid" type="checkbox" aria-label="Forbid ${key}"></td></tr>`;
