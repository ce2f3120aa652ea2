// What the Area tool has in hand: a blast, a ready kind of lasting area, or an area that is on the mat.
/** @import {Area, AreaKinds, Cell} from "../../core/types.js" */
import { all, byId, el, optionOf, optionsForm } from "../../core/dom.js";
import { centre } from "../../core/grid.js";
import { ask } from "../../core/link.js";
import { changed, state } from "../../core/state.js";
import { captionOf } from "../../draw/area_labels.js";
import { lookOf } from "../../draw/area_looks.js";
import { fillCells, newPen, setUp, strokeOutline } from "../../draw/pen.js";
import { setContents } from "../../ui/contents.js";
import { lengthIn, setLength } from "../../ui/numbers.js";
import { showEffect } from "./effect_form.js";

const IN_A_ROW = 4;
const SWATCH = { width: 44, height: 28, cell: 22 };

export const inHand = {
  /** The name of a ready kind. */
  kind: "",
  /** The id of the area that is being changed. */
  editing: "",
};

/** @type {AreaKinds | null} */
let offered = null;
/** The blast's own options, while a lasting area has taken them over. @type {{name: string, shape: string, feet: number, through: boolean} | null} */
let blast = null;

export const isLasting = () => Boolean(inHand.kind || inHand.editing);
/** @returns {Area | undefined} */
export const edited = () => state.view.areas[inHand.editing];
export const isAura = () => Boolean(edited()?.follows ?? offered?.kinds[inHand.kind]?.follows);

/** @param {string} name */
const field = (name) => optionOf("area", name);

/** @param {NonNullable<typeof blast>} shown */
function setOptions({ name, shape, feet, through }) {
  field("name").value = name;
  field("ignores_cover").checked = through;
  optionOf("area", "shape", shape).checked = true;
  setLength(field("radius_ft"), feet);
}

function setBlastAside() {
  const shape = `${new FormData(optionsForm("area")).get("shape")}`;
  const through = field("ignores_cover").checked;
  blast ??= { name: field("name").value, shape, feet: lengthIn(field("radius_ft")), through };
}

function showOptions() {
  const form = optionsForm("area");
  for (const each of all("[data-blast]", form)) each.hidden = isLasting() || !state.view.table.free_area;
  const fixed = { "[aria-label=Shape]": isAura(), "[name=ignores_cover]": false, "[name=caster]": false };
  for (const [selector, also] of Object.entries(fixed))
    for (const each of all(selector, form))
      (each.closest("label") ?? each).hidden = also || Boolean(inHand.editing);
  for (const radio of form.querySelectorAll("input[name=kind]"))
    if (radio instanceof HTMLInputElement) radio.checked = !inHand.editing && radio.value === inHand.kind;
  changed();
}

/** @param {string} kind None is the blast. */
export function takeKind(kind) {
  const ready = offered?.kinds[kind] ?? null;
  if (inHand.editing) setLength(field("altitude_ft"), null);
  Object.assign(inHand, { kind: ready ? kind : "", editing: "" });
  if (ready) {
    setBlastAside();
    setOptions({ name: ready.title, shape: ready.shape, feet: ready.radius_ft, through: false });
  } else if (blast) {
    setOptions(blast);
    blast = null;
  }
  showEffect(ready, offered);
  showOptions();
}

/** @param {string} id */
export async function takeArea(id) {
  if (!offered) await fetchKinds();
  const area = state.view.areas[id];
  if (!area?.effect || !offered || state.tool !== "area") return;
  setBlastAside();
  Object.assign(inHand, { kind: "", editing: id });
  setOptions({
    name: area.name,
    shape: area.shape,
    feet: area.radius_ft,
    through: Boolean(area.ignores_cover),
  });
  setLength(field("altitude_ft"), area.altitude_ft || null);
  showEffect({ effect: area.effect, hidden: area.hidden }, offered, true);
  showOptions();
}

/** @param {string | null} look None is the blast's. */
function swatch(look) {
  const { width, height, cell } = SWATCH;
  const pen = newPen(2 * width, 2 * height);
  const [x, y] = centre([2, 2]);
  setUp(pen, 2 * cell, [x * 2 * cell - width, y * 2 * cell - height]);
  const cells = [0, 1, 2, 3, 4].flatMap((row) =>
    [0, 1, 2, 3, 4].map((column) => /** @type {Cell} */ ([column, row])),
  );
  fillCells(pen, cells, "#66804a");
  if (look !== null) lookOf(look).paint(pen, cells);
  else {
    fillCells(pen, [[2, 2]], "#d9480f80");
    strokeOutline(pen, [[2, 2]], "#ff8a3d", 0.08);
  }
  pen.canvas.style.cssText = `width: ${width}px; border-radius: 4px`;
  return pen.canvas;
}

/** @param {string} value @param {string} title @param {string | null} look */
const choice = (value, title, look) =>
  el("label", {}, el("input", { type: "radio", name: "kind", value }), swatch(look), title);

/** Each time that the tool is taken up, since the table's conditions and rolls can change. */
export async function fetchKinds() {
  const { result } = await ask({ type: "area_kinds" });
  const first = !offered;
  offered = result ?? offered;
  if (!first || !offered) return;
  const choices = [
    choice("", state.view.table.free_area ? "Blast" : "Outline", null),
    ...Object.entries(offered.kinds).map(([name, { title, effect }]) =>
      choice(name, title, effect.look ?? ""),
    ),
  ];
  const rows = [];
  while (choices.length) rows.push(el("div", "segmented stacked", ...choices.splice(0, IN_A_ROW)));
  for (const each of rows.flatMap((row) => all("label", row))) each.style.flexBasis = "0";
  const kinds = el("div", { role: "radiogroup", ariaLabel: "Kind of area" }, ...rows);
  byId("area-kinds").replaceChildren(kinds, el("div", { id: "area-list", className: "stack", hidden: true }));
  byId("area-kinds").hidden = false;
  showOptions();
}

/** The areas that this seat may change, which is how the keys come to one. */
export function listAreas() {
  const box = document.getElementById("area-list");
  if (!box) return;
  const own = Object.entries(state.view.areas).filter(([, area]) => area.effect);
  const choices = own.map(([id, area]) => new Option(captionOf(area), id));
  const list = el("select", { name: "editing" }, new Option("a new area", ""), ...choices);
  list.value = inHand.editing;
  box.hidden = !own.length;
  setContents(box, [el("label", "field", "Work on", list)]);
}

export const hasKinds = () => offered !== null;
