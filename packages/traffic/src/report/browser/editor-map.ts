import { layoutOf } from "../../site/layout.js";
import type { Position } from "../../site.js";
import { html } from "../markup.js";
import { around, fill, find } from "./dom.js";
import type { Draft } from "./draft.js";
import { siteMarks } from "./track-map.js";
import { arrow, pathData, VIEW_WIDTH, type View } from "./view.js";

const LETTERS = [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"];
/** A click this near an area's first corner closes it. In the view's units. */
const CLOSING_DISTANCE = 15;
const HINTS = {
  move: "Drag a leg's letter to move it.",
  north: "Click the road that leads north, or any point due north of the junction's middle.",
  leg: "Click where the new leg leaves the view.",
  area: "Click the area's corners, and then the first one again.",
};

type Tool = keyof typeof HINTS;

/** Wires the editor's map and its tools. Returns a function that singles out a movement's usual paths. */
export function editOnMap(editor: HTMLElement, draft: Draft, view: View): (key?: string) => void {
  const drawing = find<SVGSVGElement>(".drawing", editor);
  const buttons = [...editor.querySelectorAll<HTMLElement>("[data-tool]")];
  let tool: Tool = "move";
  let corners: Position[] = [];
  let dragged: string | undefined;
  let singled: string | undefined;

  const draw = () => {
    const paths = layoutOf(draft.site).movements.find(({ key }) => key === singled)?.paths ?? [];
    const [x, y] = view.toMap(draft.site.middle);
    fill(
      drawing,
      html`<g class="singled-out">${paths.slice(0, 3).map((path) => arrow(view.line(path), 22))}</g>
      <path class="middle" d="M${x - 10},${y}h20M${x},${y - 10}v20"/>${siteMarks(draft.site, view)}
      <path class="excluded" d="${pathData(corners)}"/>${corners.map(([cx, cy]) => html`<circle class="corner" cx="${cx}" cy="${cy}" r="6"/>`)}`,
    );
  };
  const take = (next: Tool) => {
    tool = next;
    corners = [];
    for (const button of buttons) button.ariaPressed = String(button.dataset.tool === tool);
    drawing.classList.toggle("aiming", tool !== "move");
    find("#tool-hint", editor).textContent = HINTS[tool];
    draw();
  };
  const pointer = ({ clientX, clientY }: MouseEvent): Position => {
    const { left, top, width } = drawing.getBoundingClientRect();
    const within = (value: number, most: number) => Math.min(Math.max((value * VIEW_WIDTH) / width, 0), most);
    return [within(clientX - left, VIEW_WIDTH), within(clientY - top, view.height)];
  };

  /** Each returns whether its job is done. */
  const clicks: Record<Tool, (at: Position) => boolean> = {
    move: () => true,
    north(at) {
      const [x, y] = view.toMap(draft.site.middle);
      const degrees = Math.round((180 * Math.atan2(at[0] - x, y - at[1])) / Math.PI + 360) % 360;
      draft.set({ kind: "north", degrees });
      return true;
    },
    leg(at) {
      const { legs } = layoutOf(draft.site);
      const leg = LETTERS.find((letter) => legs.every(({ id }) => id !== letter));
      if (leg) draft.set({ kind: "leg", leg, at: view.fromMap(at) });
      return true;
    },
    area(at) {
      const near = (corner?: Position) => corner && Math.hypot(at[0] - corner[0], at[1] - corner[1]) < CLOSING_DISTANCE;
      // The second click of a double click closes it too.
      const closes = near(corners[0]) || near(corners.at(-1));
      if (!closes) corners.push(at);
      if (!closes || corners.length < 3) return false;
      draft.set({ kind: "exclude", area: corners.map((corner) => view.fromMap(corner)) });
      return true;
    },
  };

  for (const button of buttons) {
    button.addEventListener("click", () => take(button.dataset.tool === tool ? "move" : (button.dataset.tool as Tool)));
  }
  drawing.addEventListener("pointerdown", (event) => {
    dragged = tool === "move" ? around<SVGElement>(event, "[data-leg]")?.dataset.leg : undefined;
    if (dragged) drawing.setPointerCapture(event.pointerId);
    else if (clicks[tool](pointer(event))) take("move");
    else draw();
  });
  drawing.addEventListener("pointermove", (event) => {
    if (dragged) draft.set({ kind: "leg", leg: dragged, at: view.fromMap(pointer(event)) });
  });
  drawing.addEventListener("lostpointercapture", () => {
    dragged = undefined;
  });
  document.addEventListener("keydown", (event) => event.key === "Escape" && take("move"));
  draft.watch(draw);
  take("move");
  return (key) => {
    singled = key;
    draw();
  };
}
