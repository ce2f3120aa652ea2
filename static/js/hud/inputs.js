// Small forms inside cards. What is typed lives in a plain object, so it outlasts a redraw.
/** @import {Input} from "../types.js" */
import { el } from "../dom.js";
import { isGM, state } from "../state.js";

/** @param {Input} input @param {Record<string, string>} typed @param {() => void} [onchange] */
export function inputRow({ name, label, options = [], hints = [] }, typed, onchange) {
  const control = document.createElement(options.length ? "select" : "input");
  control.name = name;
  if (control instanceof HTMLSelectElement)
    control.append(...options.map(([value, text]) => new Option(text, value)));
  else Object.assign(control, { autocomplete: "off", placeholder: hints.join(", ") });
  control.value = typed[name] ?? "";
  control.oninput = () => {
    typed[name] = control.value;
    onchange?.();
  };
  return el("label", { className: "field" }, label, control);
}

/** @param {Record<string, string>} typed */
export const realDiceRow = (typed) =>
  (state.view.table.real_dice || isGM()) &&
  inputRow({ name: "rolled", label: "Real dice", hints: ["faces, if any"] }, typed);

/** The fields of a command. Anything that is not a face goes as typed, for the server to refuse. @param {Record<string, string>} typed */
export function fieldsOf(typed) {
  const { rolled, ...rest } = Object.fromEntries(Object.entries(typed).filter(([, value]) => value.trim()));
  const faces = rolled?.split(/[\s,;+]+/).filter(Boolean);
  return faces ? { ...rest, rolled: faces.map((face) => (/^\d+$/.test(face) ? Number(face) : face)) } : rest;
}
