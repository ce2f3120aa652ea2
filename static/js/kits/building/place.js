// Placing and changing notes, traps and lights.
/** @import {Light, Note, Pen, Point, Spot, Trap} from "../../core/types.js" */

import { all, byId, find, optionOf, options, optionsForm } from "../../core/dom.js";
import { centre, distance, onMap, round, swept } from "../../core/grid.js";
import { changed, state, whenNew } from "../../core/state.js";
import { drawLight, drawNote, drawRange, drawTrap, pinRadius } from "../../draw/markers.js";
import { disc, GOLD, strokeOutline } from "../../draw/pen.js";
import { Click, click, forKeys } from "../../tools/toolbox.js";
import { act } from "../../ui/act.js";
import { isReadable, lengthIn, numberIn, setLength } from "../../ui/numbers.js";
import { dragTool, gather, noCells } from "./dragging.js";
import { pinAt, trapAt } from "./finding.js";
import { prepareReading } from "./reading.js";

/** @typedef {"note" | "trap" | "light"} Kind */
/** @typedef {Partial<Note & Trap & Light>} Fields */
/** @typedef {{kind: Kind, id: string | null, fields: Fields}} Chosen A new note has no id until it has text. */

const HINTS = {
  note: `${Click} to pin a note, or ${click} one to change it`,
  trap: `${Click} or drag over cells to set a trap, or ${click} one to change it`,
  light: `${Click} to place a light, or ${click} one to change it${forKeys(" · Alt leaves the grid")}`,
};
const DRAG_PIXELS = 6;

/** What the options stand for. @type {Chosen | null} */
let chosen = null;
/** @type {Promise<void> | null} */
let saving = null;

const kindNow = () => /** @type {Kind} */ (options("place").kind);

/** @param {Kind} kind */
const inputsOf = (kind) => /** @type {HTMLInputElement[]} */ (all(`[data-kind=${kind}] [data-field]`));

/** @param {HTMLInputElement} input */
function entryOf(input) {
  const { dataset, type, checked, value } = input;
  const number = "length" in dataset ? lengthIn(input) : Number(value);
  const numeric = "number" in dataset || "degrees" in dataset;
  const blank = !value.trim() && (numeric || type === "select-one");
  return [dataset.field, type === "checkbox" ? checked : blank ? null : numeric ? number : value.trim()];
}

/** @param {HTMLInputElement} input @param {unknown} value As the server has it. */
function show(input, value) {
  if ("length" in input.dataset) setLength(input, value);
  else input.value = `${value ?? ""}`;
}

/** What is typed for a new one. A new trap is never shown or disarmed for the last one's sake. @param {Kind} kind @returns {Fields} */
function typed(kind) {
  const inputs = inputsOf(kind).filter(({ type, value }) => type !== "checkbox" && value.trim());
  return Object.fromEntries(inputs.map(entryOf));
}

/** @returns {Fields | undefined} */
const thing = () => (chosen?.id ? state.view[`${chosen.kind}s`][chosen.id] : chosen?.fields);

/** @param {Kind} kind @param {string | null} id @param {Fields} fields */
function choose(kind, id, fields = {}) {
  chosen = { kind, id, fields };
  optionOf("place", "kind", kind).checked = true;
}

function letGo() {
  const had = chosen !== null;
  // The next one starts blank, though a row of new traps or lights may share what was typed for them.
  if (chosen && (chosen.kind === "note" || !Object.keys(chosen.fields).length))
    for (const input of inputsOf(chosen.kind))
      if (input instanceof HTMLSelectElement) input.selectedIndex = 0;
      else if ("length" in input.dataset) setLength(input, numberIn(input.defaultValue));
      else if (input.type !== "checkbox") input.value = input.defaultValue;
  chosen = null;
  return had;
}

/** @param {Chosen} target @param {Fields} changes */
async function store(target, changes) {
  const { kind, id } = target;
  if (id) return act({ type: `edit_${kind}`, [kind]: id, ...changes });
  target.fields = { ...target.fields, ...changes };
  if (kind === "note" && !target.fields.text) return;
  const { result } = await act({ type: `add_${kind}`, ...target.fields });
  if (result) target.id = result.id;
  else if (chosen === target && kind !== "note") chosen = null;
}

/** One at a time, so that no change overtakes the command that adds the thing. @param {() => unknown} deed */
function inTurn(deed) {
  const turn = Promise.resolve(saving)
    .then(deed)
    .then(() => {
      if (saving === turn) saving = null;
      changed();
    });
  saving = turn;
}

/** @param {Fields} changes */
function save(changes, target = chosen) {
  if (target) inTurn(() => store(target, changes));
}

function remove() {
  const target = chosen;
  inTurn(() => target?.id && act({ type: "remove_selection", [`${target.kind}s`]: [target.id] }));
  letGo();
}

function fill() {
  if (chosen && !saving && !thing()) letGo();
  optionsForm("place").classList.toggle("editing", chosen !== null);
  /** @type {Record<string, unknown>} */
  const fields = thing() ?? {};
  for (const input of chosen?.id && !saving ? inputsOf(chosen.kind) : []) {
    const value = fields[input.dataset.field ?? ""];
    if (input.type === "checkbox") input.checked = Boolean(value);
    else if ("degrees" in input.dataset) input.value = `${(Math.round(Number(value) / 45) * 45) % 360}`;
    else if (input !== document.activeElement) show(input, value);
  }
}

/** A kind is for the next light, or for one that was picked up to be changed. @param {Record<string, unknown>} fields */
function takeKind(fields) {
  if (chosen && Object.keys(chosen.fields).length) letGo();
  for (const input of inputsOf("light")) {
    const name = input.dataset.field ?? "";
    if (name in fields) show(input, fields[name]);
  }
  save(fields);
  changed();
}

function showKind() {
  /** @type {Record<string, unknown>} */
  const now = typed("light");
  for (const each of all("[data-fields]")) {
    const fields = Object.entries(JSON.parse(each.dataset.fields ?? ""));
    each.ariaPressed = `${fields.every(([name, value]) => (now[name] ?? null) === value)}`;
  }
  byId("light-facing").hidden = now.angle === 360;
  byId("too-bright").hidden = state.view.scene.lighting !== "bright" || now.magic === "darkness";
}

/** A new cone stays where the press began, and points to where it ends. @param {Spot} from @param {Spot} to */
function aimed(from, to) {
  const at = placeFor("light", from);
  const turn = Math.atan2(to.point[1] - at[1], to.point[0] - at[0]);
  return { at, facing: Math.round((turn * 180) / Math.PI) };
}

/** @param {{existing: boolean, dragged: boolean, from: Spot} | null} press @param {Spot} spot */
function placing(press, spot) {
  const aims = press?.dragged && !press.existing && kindNow() === "light" && typed("light").angle !== 360;
  return aims ? aimed(press.from, spot) : { at: placeFor(kindNow(), spot) };
}

/** @param {Kind} kind @param {Spot} spot @returns {Point} */
const placeFor = (kind, { point, cell, free }) =>
  kind === "light" && !free ? centre(cell) : [round(point[0]), round(point[1])];

export function preparePlace() {
  prepareReading();
  optionsForm("place").onchange = ({ target }) => {
    if (!(target instanceof HTMLElement)) return;
    if (target instanceof HTMLInputElement && !isReadable(target)) return;
    if (target.dataset.field) save(Object.fromEntries([entryOf(/** @type {HTMLInputElement} */ (target))]));
    else letGo();
    changed();
  };
  byId("place-remove").onclick = remove;
  byId("place-done").onclick = () => letGo() && changed();
  whenNew(() => [state.tool, state.view.scene.id], letGo);
  for (const each of all("[data-fields]"))
    each.onclick = () => takeKind(JSON.parse(each.dataset.fields ?? ""));
  const [range, bright] = inputsOf("light");
  // Bright light that the range no longer reaches goes back to half of it.
  range.oninput = () => {
    if (lengthIn(bright) > lengthIn(range)) bright.value = "";
  };
  byId("make-dark").onclick = () => act({ type: "configure", lighting: "dark" });
  whenNew(() => [chosen, thing(), saving], fill);
  whenNew(() => [state.tool === "place" && JSON.stringify(typed("light")), state.view.scene], showKind);
}

/** @param {Pen} pen @param {Kind} kind @param {Fields} fields */
function preview(pen, kind, { at, cells, ...rest }) {
  if (cells?.length) drawTrap(pen, { cells, armed: true, shown: false });
  if (at && kind === "note") drawNote(pen, { at, text: "", label: "", ...rest });
  if (at && kind === "light") drawLight(pen, { at, on: true, colour: "", range_ft: 0, ...rest });
}

export const place = dragTool({
  hint: () =>
    chosen?.kind === "note" && !chosen.id
      ? `Type the note, then ${click} Done`
      : kindNow() === "light" && typed("light").angle !== 360
        ? "Drag from where a new beam stands towards where it points"
        : HINTS[kindNow()],
  begin(spot) {
    const found = pinAt(spot) ?? trapAt(spot);
    if (!found && !(onMap(spot.cell) && inputsOf(kindNow()).every(isReadable))) return null;
    letGo();
    if (found) choose(/** @type {Kind} */ (found.kind.slice(0, -1)), found.id);
    return { ...noCells(spot), existing: Boolean(found), dragged: false };
  },
  extend(press, last, spot) {
    gather(press.cells, swept(last.point, spot.point));
    press.dragged ||= distance(press.from.point, spot.point) * state.camera.scale > DRAG_PIXELS;
  },
  finish(press, spot) {
    const [{ existing, dragged, cells }, kind] = [press, kindNow()];
    /** @type {Fields} */
    const where = kind === "trap" ? { cells: [...cells.values()] } : placing(press, spot);
    if (existing && !dragged) return;
    if (!existing) choose(kind, null, { ...typed(kind), ...where });
    // Dragging out of a trap makes it larger.
    save(where.cells ? { cells: [...(thing()?.cells ?? []), ...where.cells] } : where);
    if (!existing && kind === "note") find("[data-kind=note] textarea", HTMLTextAreaElement).focus();
  },
  letGo,
  key({ key }) {
    const deleting = chosen !== null && (key === "Delete" || key === "Backspace");
    if (deleting) remove();
    return deleting;
  },
  draw(pen, pointer, press) {
    const [kind, fields] = [kindNow(), thing()];
    const aiming = pointer && (press ? !press.existing || press.dragged : !pointer.touch && !pinAt(pointer));
    const aim = pointer && aiming && (press || kind === "light") ? placing(press, pointer) : undefined;
    const [at, lit] = [aim?.at, press || !fields ? aim : fields];
    if (kind === "light" && lit?.at)
      drawRange(pen, { on: true, colour: "", range_ft: 0, ...typed(kind), ...lit, at: lit.at });
    if (fields && !chosen?.id) preview(pen, kind, fields);
    if (fields?.cells) strokeOutline(pen, fields.cells, GOLD, 0.07);
    if (fields?.at) disc(pen, fields.at, pinRadius() * 1.4, null, GOLD, pinRadius() * 0.3);
    pen.globalAlpha = 0.7;
    if (press && aiming && kind === "trap") preview(pen, kind, { cells: [...press.cells.values()] });
    else if (at) preview(pen, kind, { ...typed(kind), at });
    pen.globalAlpha = 1;
  },
});
