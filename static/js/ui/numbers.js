// Number fields are text, since a browser's own kind drops what is no digit: "25/2" would be 252.
import { all } from "../core/dom.js";
import { toast } from "./notices.js";

const NUMBER = /^[-+]?\d*\.?\d+$/;

/** An empty box is no zero. What is no number stays as typed, for the server to refuse. @param {string} typed */
export function numberIn(typed) {
  const text = typed.trim().replace(/^−/, "-");
  return NUMBER.test(text) ? Number(text) : typed.trim() || undefined;
}

/** Whether a field holds what its `data-min`, `data-max` and `data-step` ask for. @param {HTMLInputElement} input */
export function holdsNumber({ value, required, dataset: { min, max, step } }) {
  const text = value.trim();
  if (!text) return !required;
  if (step !== "any" && text.includes(".")) return false;
  if (step === "2" && Number(text) % 2) return false;
  return NUMBER.test(text) && !(Number(text) < Number(min)) && !(Number(text) > Number(max));
}

/** @param {DOMStringMap} limits */
function wanted({ min, max, step }) {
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
    (input) => !(input instanceof HTMLInputElement) || input.closest("label")?.hidden || isReadable(input),
  );
