// Reading a note or a trap by pointing at it with the Select tool. A click keeps it open.
/** @import {Point} from "../../core/types.js" */
/** @import {Found} from "./finding.js" */
import { canvas, followable, hold, screenCentre, toMat, toScreen } from "../../core/camera.js";
import { byId, el, quiet } from "../../core/dom.js";
import { cellAt } from "../../core/grid.js";
import { state, whenNew } from "../../core/state.js";
import { ping } from "../../draw/effects.js";
import { tokenAt } from "../../tools/picking.js";
import { Click } from "../../tools/toolbox.js";
import { noteWithLinks, offerPages } from "../journal/pin_links.js";
import { pinAt, trapAt } from "./finding.js";

const GAP = 18;

/** @type {{id: string, kept: boolean} | null} */
let open = null;

/** @param {MouseEvent} event @param {Point} pixel @returns {Found | undefined} */
function under(event, pixel) {
  if (state.tool !== "select") return;
  const point = toMat(pixel);
  const touch = event instanceof PointerEvent && event.pointerType === "touch";
  const spot = { point, cell: cellAt(point), touch, free: false };
  const pin = pinAt(spot);
  return tokenAt(spot) ? undefined : pin?.kind === "notes" ? pin : trapAt(spot);
}

/** @param {Pick<Found, "kind" | "id">} found */
function wordsOf({ kind, id }) {
  const { notes, traps } = state.view;
  if (kind === "notes") return { title: `Note ${notes[id].label}`, text: noteWithLinks(id) };
  return { title: traps[id].armed ? "Trap" : "Trap, not armed", text: [traps[id].text] };
}

function close() {
  open = null;
  if (byId("reading").matches(":focus-within")) canvas.focus({ preventScroll: true });
  byId("reading").hidden = true;
}

/** @param {MouseEvent} event @param {boolean} kept */
function read(event, kept) {
  /** @type {Point} */
  const [x, y] = [event.offsetX, event.offsetY];
  const found = under(event, [x, y]);
  if (found) show(found, [x, y], kept);
  else close();
}

/** @param {Pick<Found, "kind" | "id">} found @param {Point} pixel @param {boolean} kept */
function show(found, [x, y], kept) {
  const card = byId("reading");
  card.classList.toggle("kept", kept);
  const already = open?.id === found.id;
  open = { id: found.id, kept };
  if (already) return;
  const { title, text } = wordsOf(found);
  const remark = quiet("GM only");
  card.replaceChildren(el("header", {}, el("strong", {}, title), remark), el("p", {}, ...text));
  card.hidden = false;
  if (card.scrollHeight > card.clientHeight || (!kept && card.querySelector("a")))
    remark.append(` · ${Click} to keep open`);
  const [width, height] = [card.offsetWidth, card.offsetHeight];
  const left = x + GAP + width < canvas.clientWidth ? x + GAP : x - GAP - width;
  // With no room beside the pin, it goes below.
  const top = left < 6 ? y + GAP : y - GAP;
  card.style.left = `${Math.max(6, left)}px`;
  card.style.top = `${Math.max(6, Math.min(top, canvas.clientHeight - height - 6))}px`;
}

/** Bring a pin to the middle, with its note open. @param {string} id */
export function showPin(id) {
  const at = state.view.notes[id]?.at;
  if (!at) return;
  hold(at, screenCentre(), followable());
  ping(at, state.view.you.seat);
  close();
  show({ kind: "notes", id }, toScreen(at), true);
  // Tab then leads to its links.
  Object.assign(byId("reading"), { tabIndex: -1 }).focus({ preventScroll: true });
}

export function prepareReading() {
  offerPages();
  byId("words").addEventListener("click", ({ target }) => {
    if (target instanceof HTMLButtonElement && target.matches(".note")) showPin(target.name);
  });
  canvas.addEventListener("pointermove", (event) => {
    if (event.buttons) close();
    else if (!open?.kept) read(event, false);
  });
  canvas.addEventListener("click", (event) => read(event, true));
  canvas.addEventListener("pointerleave", () => open?.kept || close());
  addEventListener("keydown", ({ key }) => key === "Escape" && close());
  const { camera } = state;
  whenNew(() => [state.tool, state.view.notes, state.view.traps, camera.x, camera.y, camera.scale], close);
}
