// Painting a rule set's hazards. The one in hand takes further strokes, and the options change it.
// The server builds those options from the rule set's kinds.
/** @import {Cell, Fixture, Request} from "../../core/types.js" */

import { cellsBetween } from "../../core/boxes.js";
import { all, button, byId, optionOf, options, optionsForm } from "../../core/dom.js";
import { key, onMap, swept, unique } from "../../core/grid.js";
import { send } from "../../core/link.js";
import { changed, state, whenNew } from "../../core/state.js";
import { drawHazard } from "../../draw/fixtures.js";
import { fillCells, GOLD, INK, strokeOutline } from "../../draw/pen.js";
import { lyingOn } from "../../tools/picking.js";
import { Click, useTool } from "../../tools/toolbox.js";
import { act, refuse } from "../../ui/act.js";
import { setContents } from "../../ui/contents.js";
import { numberIn } from "../../ui/numbers.js";
import { dragTool, gather, noCells, outlineCell } from "./dragging.js";

const form = () => optionsForm("hazard");

const kindNow = () => options("hazard").kind;

const controls = () =>
  /** @type {HTMLInputElement[]} */ (all(`[data-hazard-kind="${kindNow()}"] [name]`, form()));

/** A control is named `kind.field`. @param {HTMLInputElement} control */
const fieldOf = ({ name }) => name.slice(name.lastIndexOf(".") + 1);

/** A list is several controls of one name: a box for each choice, and one to type others in. @param {HTMLInputElement} control */
const listOf = (control) =>
  control.closest(".ticks") ? controls().filter(({ name }) => name === control.name) : null;

/** @param {HTMLInputElement} control @returns {[string, unknown]} */
function entryOf(control) {
  const { type, checked, value } = control;
  const chosen = listOf(control)?.filter((each) =>
    each.type === "checkbox" ? each.checked : each.value.trim(),
  );
  if (chosen) return [fieldOf(control), chosen.map((each) => each.value)];
  if (type === "checkbox") return [fieldOf(control), checked];
  if (!value.trim()) return [fieldOf(control), null];
  return [fieldOf(control), control.closest(".field.number") ? numberIn(value) : value];
}

/** What is left empty takes its default. */
const details = () =>
  Object.fromEntries(
    controls()
      .map(entryOf)
      .filter(([, value]) => value !== null),
  );

/** A refusal, with the label of the field that it names. @param {string} message */
function worded(message) {
  const control = controls().find((each) => message.startsWith(`${fieldOf(each)}: `));
  const label = control?.closest(".field")?.firstChild?.textContent?.trim();
  return label ? label + message.slice(message.indexOf(": ")) : message;
}

/** @param {Fixture} hazard */
function fillIn(hazard) {
  optionOf("hazard", "kind", hazard.kind).checked = true;
  optionOf("hazard", "unseen").checked = Boolean(hazard.hidden);
  for (const control of controls()) {
    const value = hazard.details?.[fieldOf(control)];
    const list = listOf(control)?.filter(({ type }) => type === "checkbox");
    const members = /** @type {string[]} */ (list ? value : []);
    const others = members.filter((member) => list?.every((box) => box.value !== member));
    if (control.type === "checkbox")
      control.checked = list ? members.includes(control.value) : Boolean(value);
    else if (control !== document.activeElement) control.value = list ? others.join(", ") : `${value ?? ""}`;
  }
}

/** Show what applies. @param {Fixture | undefined} hazard The one being changed. */
function arrangeForm(hazard) {
  for (const fields of all("[data-hazard-kind]")) fields.hidden = fields.dataset.hazardKind !== kindNow();
  const values = details();
  for (const row of all("[data-when]", form())) {
    row.hidden = !Object.entries(JSON.parse(row.dataset.when ?? "{}")).every(([other, wanted]) =>
      wanted === true ? values[other] : wanted.includes(values[other]),
    );
  }
  for (const part of all(".once-painted", form())) part.hidden = !hazard;
  if (!hazard && optionOf("hazard", "way", "rub").checked) optionOf("hazard", "way", "brush").checked = true;
  byId("hazard-everywhere").hidden = hazard?.cells.length === 0;
  byId("hazard-name").textContent = hazard ? `Changing ${hazard.name}` : "";
  setContents(
    byId("hazard-buttons"),
    (hazard?.buttons ?? []).map(({ label, command }) => button(label, () => act(command))),
  );
}

/** The hazard in hand, which has no id until the server answers. @type {{id?: string} | null} */
let held = null;
/** Commands go one at a time, so that none overtakes the one that adds the hazard. */
let queue = Promise.resolve();
let unanswered = 0;

const inHand = (hand = held) => (hand?.id ? state.view.fixtures[hand.id] : undefined);

/** @param {string | null} id */
function hold(id) {
  held = id ? { id } : null;
  changed();
}

function letGo() {
  const had = held !== null;
  held = null;
  return had;
}

/** @param {string} id */
function editHazard(id) {
  useTool("hazard");
  hold(id);
}

/** @param {(hand: {id?: string}) => Request | null} command Worked out when its turn comes. */
function inTurn(command) {
  held ??= {};
  const hand = held;
  unanswered++;
  queue = queue.then(async () => {
    const request = command(hand);
    const reply = request && (await send(request));
    const again = () => inTurn(() => request && { ...request, anyway: true });
    if (request && reply?.error)
      refuse({ ...reply.error, message: worded(reply.error.message) }, request, again);
    hand.id ??= reply?.result?.id;
    unanswered--;
    changed();
  });
  changed();
}

/** @param {Record<string, unknown>} changes */
function edit(changes) {
  if (held) inTurn(({ id }) => (id ? { type: "edit_fixture", fixture: id, ...changes } : null));
}

function remove() {
  inTurn(({ id }) => (id ? { type: "remove_fixture", fixture: id } : null));
  hold(null);
}

/** @param {Cell[]} stroke No cells are the whole scene. */
function paint(stroke) {
  const fresh = {
    type: "add_fixture",
    kind: kindNow(),
    details: details(),
    hidden: optionOf("hazard", "unseen").checked,
  };
  inTurn((hand) => {
    const before = inHand(hand)?.cells;
    if (!before) return { ...fresh, cells: stroke };
    return {
      type: "edit_fixture",
      fixture: hand.id,
      cells: stroke.length ? unique([...before, ...stroke]) : [],
    };
  });
}

/** @param {Map<string, Cell>} stroke */
function rubOut(stroke) {
  inTurn((hand) => {
    const before = inHand(hand)?.cells ?? [];
    const cells = before.filter((cell) => !stroke.has(key(cell)));
    if (cells.length === before.length) return null;
    return {
      fixture: hand.id,
      ...(cells.length ? { type: "edit_fixture", cells } : { type: "remove_fixture" }),
    };
  });
}

function showHeld() {
  const now = inHand();
  if (!unanswered && now) fillIn(now);
  else if (!unanswered) held = null;
  arrangeForm(now);
}

export function prepareHazard() {
  if (!document.querySelector("[data-options=hazard]")) return;
  optionsForm("hazard").onchange = ({ target }) => {
    const control = /** @type {HTMLInputElement} */ (target);
    if (control.name === "kind") hold(null);
    else if (control.name === "unseen") edit({ hidden: control.checked });
    else if (control.name !== "way") edit({ details: Object.fromEntries([entryOf(control)]) });
    arrangeForm(inHand());
    changed();
  };
  byId("hazard-everywhere").onclick = () => paint([]);
  byId("hazard-remove").onclick = remove;
  byId("hazard-done").onclick = () => hold(null);
  whenNew(() => [state.tool, state.view.scene.id], letGo);
  whenNew(() => [held, inHand(), unanswered], showHeld);
}

export const hazard = dragTool({
  open: editHazard,
  hint() {
    if (!inHand()) return `Drag over cells to paint a hazard · ${Click} one to change it`;
    if (options("hazard").way === "rub") return "Drag over its cells to rub them out";
    return `Drag to ${inHand()?.cells.length ? "paint more of it" : "keep it to some cells"} · Done starts another`;
  },
  begin: (spot) => (onMap(spot.cell) ? noCells(spot) : null),
  extend({ from, cells }, last, spot) {
    const box = options("hazard").way === "box";
    if (box) cells.clear();
    gather(cells, box ? cellsBetween(from.cell, spot.cell) : swept(last.point, spot.point));
  },
  finish({ cells: stroke }, { cell }) {
    const clicked = stroke.size === 1 && lyingOn(cell).find(([, { painted }]) => painted);
    if (options("hazard").way === "rub") rubOut(stroke);
    else if (clicked) hold(clicked[0]);
    else paint([...stroke.values()]);
  },
  letGo,
  key({ key }) {
    const deleting = held !== null && (key === "Delete" || key === "Backspace");
    if (deleting) remove();
    return deleting;
  },
  draw(pen, pointer, drag) {
    const [chosen, cells] = [inHand(), [...(drag?.cells.values() ?? [])]];
    const colour = optionOf("hazard", "kind", kindNow()).dataset.colour ?? INK;
    if (chosen) strokeOutline(pen, chosen.cells, GOLD, 0.07);
    if (options("hazard").way === "rub") fillCells(pen, cells, "#e5534b77");
    else drawHazard(pen, { cells, kind: kindNow(), colour });
    if (!drag) outlineCell(pen, pointer);
  },
});
