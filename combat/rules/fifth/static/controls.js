// Controls for plain values, made from the JSON Schema of the server's models.
import { el } from "battlemat/sdk.js";

/**
 * @typedef {Record<string, any>} Schema
 * @typedef {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} Control
 */

const LONG_TEXT = 1000;
const WHOLE = /^-?(\d+|\d{1,3}(,\d{3})+)$/;

/** @param {unknown} value */
export function inWords(value) {
  const words = `${value}`.replaceAll("_", " ");
  return words.charAt(0).toUpperCase() + words.slice(1);
}

/** With a reference followed, and a choice among plain values as one `enum`. @param {Schema} schema @param {Record<string, Schema>} models @returns {Schema} */
export function resolved(schema, models) {
  if (schema.$ref) return { ...models[schema.$ref.split("/").at(-1)], default: schema.default };
  if (!schema.anyOf) return schema;
  const { anyOf, ...rest } = schema;
  /** @type {Schema[]} */
  const ways = anyOf.filter((/** @type {Schema} */ each) => each.type !== "null");
  const optional = ways.length < anyOf.length;
  if (ways.length === 1) return { ...resolved(ways[0], models), ...rest, optional };
  return { ...rest, optional, enum: ways.flatMap((each) => each.enum ?? [each.const]) };
}

/** A title that was only made from the field's name is put as a sentence would be. @param {string} name @param {Schema} schema */
export function titleOf(name, { title = "" }) {
  if (title && title.toLowerCase() !== name.replaceAll("_", " ")) return title;
  return name.length < 3 && !["on", "of", "to", "at"].includes(name)
    ? name.toUpperCase()
    : inWords(name).replace(/ ft$/, " (ft)");
}

/** What a field calls one of its choices. @param {Schema} schema @param {any} value @returns {string} */
export const choiceName = ({ labels }, value) => labels?.[value] ?? inWords(value);

/** @param {Schema} schema Resolved. @param {(value: any) => string} say @returns {Control} */
export function controlFor(schema, say = (value) => choiceName(schema, value)) {
  if (schema.type === "boolean") return el("input", { type: "checkbox" });
  if (schema.enum) {
    const options = schema.enum.map((/** @type {unknown} */ each) => new Option(say(each), `${each}`));
    return el("select", {}, schema.optional && new Option("—", ""), ...options);
  }
  if (schema.maxLength > LONG_TEXT) return el("textarea", { rows: 3, maxLength: schema.maxLength });
  const input = el("input", { autocomplete: "off" });
  if (schema.type === "integer" && schema.minimum >= 0) input.inputMode = "numeric";
  return input;
}

/** What cannot be read goes as typed, for the server to refuse. @param {Control} control @param {Schema} schema */
export function valueIn(control, schema) {
  if (control instanceof HTMLInputElement && control.type === "checkbox") return control.checked;
  const text = control.value.trim();
  if (!text) return null;
  if (schema.type !== "array") return typedAs(text, schema);
  return text
    .split(/\s*,\s*/)
    .filter(Boolean)
    .map((each) => typedAs(each, schema.items));
}

/** @param {string} text @param {Schema} schema */
function typedAs(text, schema) {
  const signed = text.replace("−", "-").replace(/^\+\s*/, "");
  if (schema.format === "formula") return signed;
  return schema.type === "integer" && WHOLE.test(signed) ? Number(signed.replaceAll(",", "")) : text;
}

/** @param {Control} control @param {unknown} value */
export function fill(control, value) {
  const text = Array.isArray(value) ? value.join(", ") : `${value ?? ""}`;
  if (control instanceof HTMLInputElement && control.type === "checkbox") control.checked = Boolean(value);
  else if (control.value !== text) control.value = text;
}

/** @param {string} label @param {Control} control */
export const labelled = (label, control) =>
  control.type === "checkbox"
    ? el("label", "flag", control, label)
    : el("label", "over", el("span", {}, label), control);

let faults = 0;

/** Say what is wrong beside the control in this box, or that nothing is. @param {HTMLElement} box @param {string} message */
export function showFault(box, message = "") {
  box.querySelector(":scope > .problem")?.remove();
  const control = box.querySelector(":scope > label > :is(input, select, textarea)");
  for (const name of ["aria-invalid", "aria-describedby"]) control?.removeAttribute(name);
  if (!message) return;
  const id = `fault-${++faults}`;
  const text = message.charAt(0).toUpperCase() + message.slice(1);
  box.append(el("small", { className: "problem", role: "alert", id }, text));
  control?.setAttribute("aria-invalid", "true");
  control?.setAttribute("aria-describedby", id);
}

/** A refusal's path, if it names one, and its reason. @param {string} message */
export function partsOf(message) {
  const [, path = "", reason = message] = message.match(/^([a-z_]+(?:\.[^:]*)?): (.*)$/s) ?? [];
  return { path, reason };
}
