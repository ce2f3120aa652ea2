// The choices on the card of the action in hand, and the fields of its command that they come to.
/** @import {Input} from "../../core/types.js" */
import { all, button, el } from "../../core/dom.js";
import { fieldsOf, inputRow, valuesOf } from "../../ui/inputs.js";

// The most letters that a list can show there.
const BESIDE_A_LABEL = 18;

/** @param {Input[]} inputs @param {Record<string, string>} typed */
export const chosenIn = (inputs, typed) =>
  valuesOf(
    inputs.map((input) => (input.chips === "many" ? { ...input, options: [] } : input)),
    typed,
  );

/** What is no JSON goes as typed, for the server to refuse. @param {string} text */
function parsed(text) {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

/** @param {Input[]} inputs @param {Record<string, string>} values */
export function fieldsFor(inputs, values) {
  /** @type {Record<string, unknown>} */
  const fields = fieldsOf(values);
  for (const { name, value } of inputs.filter((input) => input.parsed && input.name in fields)) {
    if (fields[name] === value) delete fields[name];
    else fields[name] = parsed(values[name]);
  }
  return fields;
}

/** @param {Input} input @param {string} value @returns {string[]} */
const pressedIn = ({ chips }, value) => (chips === "many" ? JSON.parse(value || "[]") : [value]);

/** @param {Input} input @param {Record<string, string>} typed @param {() => void} revise */
function chipsRow(input, typed, revise) {
  const { name, label, options = [] } = input;
  /** @param {string} key */
  const press = (key) => {
    const now = all("[aria-pressed=true]", row).map(({ dataset }) => dataset.key);
    const others = now.filter((each) => each !== key);
    typed[name] = input.chips === "many" ? JSON.stringify(now.includes(key) ? others : [...now, key]) : key;
    showValue(row, input, typed[name]);
    revise();
  };
  const chips = options.map(([key, text]) => {
    const chip = button(text, () => press(key));
    chip.dataset.key = key;
    return chip;
  });
  const row = el(
    "div",
    { className: "chips", role: "group", ariaLabel: label },
    el("span", {}, label),
    ...chips,
  );
  return row;
}

/** @param {HTMLElement} row @param {Input} input @param {string} value */
export function showValue(row, input, value) {
  for (const chip of all("button", row))
    chip.ariaPressed = `${pressedIn(input, value).includes(chip.dataset.key ?? "")}`;
  const control = row.querySelector("input") ?? row.querySelector("select");
  if (control && control.value !== value) control.value = value;
}

/** @param {Input} input @param {Record<string, string>} typed @param {() => void} revise */
export function rowFor(input, typed, revise) {
  if (input.chips) return chipsRow(input, typed, revise);
  const row = inputRow(input, typed, revise);
  row.classList.toggle("long", Boolean(input.options?.some(([, text]) => text.length > BESIDE_A_LABEL)));
  return row;
}
