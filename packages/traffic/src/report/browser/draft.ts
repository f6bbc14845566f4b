import type { Edit } from "../../site/edits.js";
import type { Site } from "../../site.js";

/** What an edit settles, so that a second one on the same thing replaces the first. */
function subjectOf(edit: Edit): string {
  const thing = "movement" in edit ? edit.movement : "leg" in edit ? edit.leg : "area" in edit ? edit.area : "";
  return `${edit.kind} ${thing}`;
}

/** The site as it is being edited. It tells its listeners of every change. */
export class Draft {
  site: Site;
  readonly #listeners: (() => void)[] = [];

  constructor(site: Site) {
    this.site = site;
  }

  /** Calls `listener` now, and after each change. */
  watch(listener: () => void): void {
    this.#listeners.push(listener);
    listener();
  }

  /** Makes an edit or, if it is not `wanted`, takes back any on the same thing. */
  set(edit: Edit, wanted = true): void {
    const { edits } = this.site;
    const place = edits.findLastIndex((other) => subjectOf(other) === subjectOf(edit));
    // A replacement keeps its place, since an added leg must come before the edits of its movements.
    const placed = place < 0 ? [...edits, edit] : edits.with(place, edit);
    this.site = {
      ...this.site,
      edits: placed.filter((each) => (each === edit ? wanted : subjectOf(each) !== subjectOf(edit))),
    };
    for (const listener of this.#listeners) listener();
  }

  /** Takes an edit back. An added leg takes the edits of its movements with it. */
  undo(edit: Edit): void {
    if (edit.kind === "leg" && !this.site.legs.some(({ id }) => id === edit.leg)) {
      const uses = (key: string) => key.split("-").includes(edit.leg);
      const depends = (each: Edit) =>
        ("movement" in each && uses(each.movement)) || ("into" in each && uses(each.into));
      this.site = { ...this.site, edits: this.site.edits.filter((each) => !depends(each)) };
    }
    this.set(edit, false);
  }
}
