import { ALERT_KINDS } from "../../alerts/alert.js";
import { figure, html, plural } from "../markup.js";
import type { PageData, PageVehicle } from "../page-data.js";
import type { Pick } from "../pick.js";
import { around, fill, find } from "./dom.js";
import { drawTracks, siteMarks } from "./track-map.js";
import { arrow, type View } from "./view.js";

const ROWS_A_PAGE = 100;

function pickAround(element: Element | null | undefined): Pick {
  const carrier = element?.closest("[data-pick]");
  return carrier
    ? { ...pickAround(carrier.parentElement), ...JSON.parse(carrier.getAttribute("data-pick") ?? "") }
    : {};
}

function isPicked([, movement, kind, roadUser, time, , , reason, anomaly]: PageVehicle, pick: Pick): boolean {
  if (pick.during && (time < pick.during.start || time >= pick.during.end)) return false;
  if (pick.alert) return anomaly !== null && (pick.alert === "any" || pick.alert === anomaly);
  if (pick.reasons) return pick.reasons.includes(reason ?? "");
  const ofKind = (pick.class ?? kind) === kind && (pick.roadUser ?? roadUser) === roadUser;
  return ofKind && movement >= 0 && (pick.movements?.includes(movement) ?? true);
}

function describePick(pick: Pick, { movements }: PageData): string {
  const some = pick.movements?.length === movements.length ? undefined : pick.movements;
  const parts = [
    some?.map((index) => movements[index].name).join(", "),
    pick.class,
    pick.roadUser && (pick.roadUser === "motor" ? "motor vehicles" : "bicycles"),
    pick.reasons?.join(", "),
    pick.alert && (Object.entries(ALERT_KINDS).find(([kind]) => kind === pick.alert)?.[1] ?? "with an alert"),
    pick.during?.label,
  ];
  return parts.filter(Boolean).join(" · ");
}

/** Makes every number open a window with its tracks, drawn and listed. */
export function showTracksOnClick(data: PageData, view: View): void {
  const dialog = document.body.appendChild(document.createElement("dialog"));
  fill(
    dialog,
    html`<form method="dialog"><h2></h2><button class="action">Close</button></form>
    <div class="pair map-first"><figure><div class="map"></div><figcaption></figcaption></figure>
    <div class="scroll"><table><thead><tr><th>Time</th><th>Movement</th><th>Class</th><th>Track ids</th><th>Confidence</th></tr></thead>
    <tbody></tbody></table><button class="action" id="more"></button></div></div>`,
  );
  const [map, body, more] = [".map", "tbody", "#more"].map((selector) => find(selector, dialog));
  view.mount(map, { canvas: true, drawing: html`${siteMarks(data.site, view)}<g class="singled-out"></g>` });
  let picked: readonly PageVehicle[] = [];

  const list = (length: number) => {
    const rows = picked.slice(0, length).map(
      ([trackIds, movement, kind, , , time, confidence, reason, anomaly], row) =>
        html`<tr tabindex="0" data-row="${row}"><td>${time}</td>
          <td>${data.movements[movement]?.name ?? reason}${anomaly && html` <mark>${anomaly}</mark>`}</td>
          <td>${kind}</td><td>${trackIds}</td><td>${movement >= 0 && `${confidence} %`}</td></tr>`,
    );
    fill(body, html`${rows}`);
    more.hidden = length >= picked.length;
    more.textContent = `List more of the other ${figure(picked.length - length)}`;
  };
  const singleOut = (vehicle?: PageVehicle) =>
    fill(find(".singled-out", map), html`${vehicle && arrow(view.unpack(vehicle[9]), 22)}`);
  const open = (event: Event) => {
    const source = around(event, "button[data-pick], svg [data-pick]");
    if (!source) return;
    event.preventDefault();
    const pick = pickAround(source);
    picked = data.vehicles.filter((vehicle) => isPicked(vehicle, pick));
    fill(find("h2", dialog), html`${plural(picked.length, "track")} <small>${describePick(pick, data)}</small>`);
    find("figcaption", dialog).textContent =
      `${drawTracks(map, picked, data, view)} Point at a row to single its track out.`;
    singleOut();
    list(ROWS_A_PAGE);
    dialog.showModal();
    find(".scroll", dialog).scrollTop = 0;
  };

  document.addEventListener("click", open);
  document.addEventListener("keydown", (event) => event.key === "Enter" && open(event));
  more.addEventListener("click", () => list(4 * body.childElementCount));
  for (const type of ["pointerover", "focusin"]) {
    body.addEventListener(type, (event) => singleOut(picked[Number(around(event, "tr")?.dataset.row)]));
  }
  dialog.addEventListener("click", (event) => event.target === dialog && dialog.close());
}
