// Small forms inside cards. What is typed lives in a plain object, so it outlasts a redraw.
/** @import {Input} from "../core/types.js" */
import { el } from "../core/dom.js";
import { isGM, state } from "../core/state.js";

/** What was typed, unless it is no longer among the options. @param {Input} input @param {Record<string, string>} typed */
function valueFor({ name, options = [], value = "" }, typed) {
  const stands = name in typed && (!options.length || options.some(([key]) => key === typed[name]));
  return stands ? typed[name] : value;
}

/** What a form of just these inputs shows. @param {Input[]} inputs @param {Record<string, string>} typed */
export const valuesOf = (inputs, typed) =>
  Object.fromEntries(inputs.map((input) => [input.name, valueFor(input, typed)]));

/** @param {Input} input @param {Record<string, string>} typed @param {() => void} [onchange] */
export function inputRow(input, typed, onchange) {
  const { name, label, options = [], hints = [] } = input;
  const control = document.createElement(options.length ? "select" : "input");
  control.name = name;
  if (control instanceof HTMLSelectElement)
    control.append(...options.map(([value, text]) => new Option(text, value)));
  else Object.assign(control, { autocomplete: "off", placeholder: hints.join(", ") });
  control.value = valueFor(input, typed);
  control.oninput = () => {
    typed[name] = control.value;
    onchange?.();
  };
  const row = el("label", "field", label, control);
  if (hints.length > 1) {
    const id = `hints-${name}`;
    control.setAttribute("list", id);
    row.append(el("datalist", { id }, ...hints.map((value) => el("option", { value }))));
  }
  return row;
}

/** The input for real dice, if this seat may use them. @returns {Input[]} */
export const realDice = () =>
  state.view.table.real_dice || isGM()
    ? [{ name: "rolled", label: "Real dice", hints: ["faces, if any"] }]
    : [];

/** @param {Record<string, string>} typed */
export const realDiceRow = (typed) => realDice().map((input) => inputRow(input, typed))[0] ?? false;

/** The fields of a command. Anything that is not a face goes as typed, for the server to refuse. @param {Record<string, string>} typed */
export function fieldsOf(typed) {
  const { rolled, ...texts } = Object.fromEntries(Object.entries(typed).filter(([, value]) => value.trim()));
  const rest = texts.private ? { ...texts, private: true } : texts;
  const faces = rolled?.split(/[\s,;]+/).filter(Boolean);
  return faces ? { ...rest, rolled: faces.map((face) => (/^\d+$/.test(face) ? Number(face) : face)) } : rest;
}
