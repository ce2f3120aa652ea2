// Number fields are text, since a browser's own kind drops what is no digit: "25/2" would be 252.
import { all } from "../core/dom.js";
import { feetIn, inUnits, lengthText, unitName, withPoint } from "../core/scale.js";
import { state, whenNew } from "../core/state.js";
import { toast } from "./notices.js";

const NUMBER = /^[-+]?\d*\.?\d+$/;

/** An empty box is no zero. What is no number stays as typed, for the server to refuse. @param {string} typed */
export function numberIn(typed) {
  const text = withPoint(typed.trim().replace(/^−/, "-"));
  return NUMBER.test(text) ? Number(text) : typed.trim() || undefined;
}

/** What each `data-length` field last showed, and the feet that this stood for before rounding. @type {WeakMap<Element, [string, number]>} */
const lengths = new WeakMap();

/** @param {HTMLInputElement} input @param {unknown} feet Nothing, for an empty field. */
export function setLength(input, feet) {
  input.value = typeof feet === "number" ? `${inUnits(feet)}` : "";
  lengths.set(input, [input.value, Number(feet ?? Number.NaN)]);
}

/** In feet, or NaN. @param {HTMLInputElement} input */
export function lengthIn(input) {
  const [text, feet] = lengths.get(input) ?? [];
  return text === input.value && feet !== undefined ? feet : feetIn(input.value);
}

/** Fields come from the server in feet. They keep their size in cells when the scale changes. */
export function watchLengths() {
  const fields = /** @type {HTMLInputElement[]} */ (all(".options [data-length]"));
  for (const input of fields) {
    lengths.set(input, [input.value, Number.parseFloat(input.value)]);
    input.addEventListener("input", () => lengths.set(input, [input.value, feetIn(input.value)]));
  }
  whenNew(
    () => [state.view.scene.cell_size, state.view.scene.unit],
    () => {
      for (const input of fields) {
        const [feet, { length: name }, words] = [lengthIn(input), input.dataset, input.previousSibling];
        if (!Number.isNaN(feet)) setLength(input, feet);
        if (words) words.textContent = name ? `${name} (${state.view.scene.unit}) ` : `${unitName()} `;
      }
    },
  );
}

/** Whether a field holds what its `data-min`, `data-max` and `data-step` ask for. @param {HTMLInputElement} input */
export function holdsNumber(input) {
  const [text, { min, max, step, length }] = [withPoint(input.value), input.dataset];
  if (!text) return !input.required;
  if (length !== undefined) {
    const feet = lengthIn(input);
    return feet >= Number(min) && feet <= Number(max) && !(feet % Number(step));
  }
  if (step !== "any" && text.includes(".")) return false;
  if (step === "2" && Number(text) % 2) return false;
  return NUMBER.test(text) && !(Number(text) < Number(min)) && !(Number(text) > Number(max));
}

/** @param {DOMStringMap} limits */
export function wanted({ min, max, step, length }) {
  if (length !== undefined) {
    const steps = Number(step) ? `, in steps of ${inUnits(Number(step))}` : "";
    return `a distance from ${inUnits(Number(min))} to ${lengthText(Number(max))}${steps}`;
  }
  const kind = step === "any" ? "a number" : step === "2" ? "an even number" : "a whole number";
  return max ? `${kind} from ${min} to ${max}` : kind;
}

/** True of any other kind of field. If it is not, says so by its label. @param {HTMLInputElement} input */
export function isReadable(input) {
  if (!("number" in input.dataset) || holdsNumber(input)) return true;
  const name = input.closest("label")?.firstChild?.textContent?.trim();
  toast(`${name}: type ${wanted(input.dataset)}.`);
  return false;
}

/** `isReadable`, for each number field that is on offer. @param {ParentNode} within */
export const allReadable = (within) =>
  all("[data-number]", within).every(
    (input) =>
      !(input instanceof HTMLInputElement) ||
      input.closest("label[hidden], [data-paints][hidden]") ||
      isReadable(input),
  );
