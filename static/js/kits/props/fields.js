// The fields for a prop's size, turn and rules, and those rules in words.
/** @import {Prop} from "../../core/types.js" */
import { all, byId, el, optionsForm, quiet } from "../../core/dom.js";
import { lengthText } from "../../core/scale.js";
import { lengthIn, numberIn, setLength } from "../../ui/numbers.js";
import { wrapped } from "./shape.js";

const SIDES = ["length", "width"];
const RULES = /** @type {const} */ (["cover", "cost", "height_ft", "bridge", "light_ft", "colour"]);

const inputs = () => /** @type {HTMLInputElement[]} */ (all("[data-field]", optionsForm("props")));

/** @param {Prop} prop */
export function rulesText({ cover, cost, height_ft, bridge, light_ft }) {
  const full = cover === "full";
  const parts = [
    full ? "blocks; full cover" : cover === "half" ? "half cover" : "no cover",
    full && (height_ft ? `${lengthText(height_ft)} high` : "no top"),
    cost && `+${cost} to enter`,
    bridge && "carries a walker",
    light_ft && `${lengthText(light_ft)} of light`,
  ];
  return parts.filter(Boolean).join("; ");
}

/** As a command takes them. @param {Prop} prop @param {string[]} unsuited */
export const rulesOf = (prop, unsuited) =>
  Object.fromEntries(RULES.filter((name) => !unsuited.includes(name)).map((name) => [name, prop[name]]));

/** What a field that has been changed means for a prop. @param {HTMLInputElement} input @param {Prop} prop @returns {Partial<Prop>} */
export function changeIn(input, { size }) {
  const { dataset, value } = input;
  const name = dataset.field ?? "";
  if (input.type === "checkbox") return { [name]: input.checked };
  if (!("number" in dataset)) return { [name]: value };
  if (!value.trim()) return { [name]: name === "height_ft" ? null : 0 };
  const number = "length" in dataset ? lengthIn(input) : Number(numberIn(value));
  if (SIDES.includes(name)) return { size: name === "length" ? [number, size[1]] : [size[0], number] };
  return { [name]: name === "turn" ? wrapped(number) : number };
}

/** @param {Prop} prop @param {string} label @param {string[]} unsuited */
export function showFields(prop, label, unsuited) {
  /** @type {Record<string, unknown>} */
  const values = { ...prop, length: prop.size[0], width: prop.size[1] };
  byId("prop-name").replaceChildren(el("strong", {}, label), quiet(` · ${rulesText(prop)}`));
  for (const input of inputs()) {
    const name = input.dataset.field ?? "";
    const row = input.closest("label");
    if (row) row.hidden = unsuited.includes(name) || (name === "colour" && !prop.light_ft);
    if (input.type === "checkbox") input.checked = Boolean(values[name]);
    else if (input === document.activeElement && "number" in input.dataset) continue;
    else if ("length" in input.dataset) setLength(input, values[name] || null);
    else input.value = `${values[name]}`;
  }
}
