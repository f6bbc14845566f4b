import { html } from "../markup.js";
import type { PageData } from "../page-data.js";
import { find } from "./dom.js";
import { openEditor } from "./editor.js";
import { showTracksOnClick } from "./picked-tracks.js";
import { drawAlerts, drawTracks, siteMarks, usualPaths } from "./track-map.js";
import { View } from "./view.js";

function start(data: PageData, picture?: HTMLImageElement): void {
  const view = new View(data, picture);
  for (const [id, counted] of Object.entries({ "#all-tracks": true, "#uncounted-tracks": false })) {
    const drawing = html`${!counted && html`<g opacity="0.4">${usualPaths(data.site, view)}</g>`}${siteMarks(data.site, view)}`;
    view.mount(find(id), { canvas: true, drawing });
    const vehicles = data.vehicles.filter(([, movement]) => movement >= 0 === counted);
    find(`${id}-note`).textContent = drawTracks(find(id), vehicles, data, view);
  }
  drawAlerts(data, view);
  showTracksOnClick(data, view);
  openEditor(find("#editor"), data, view);
}

const data: PageData = JSON.parse(find("#page-data").textContent ?? "");
if (data.background === undefined) start(data);
else {
  // A short address, since every alert's map refers to it. Setting it now holds the page's load event back.
  const bytes = Uint8Array.from(atob(data.background.base64), (character) => character.charCodeAt(0));
  const picture = new Image();
  picture.addEventListener("load", () => start(data, picture));
  picture.addEventListener("error", () => start(data));
  picture.src = URL.createObjectURL(new Blob([bytes], { type: data.background.type }));
}
