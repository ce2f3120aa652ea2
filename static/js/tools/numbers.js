// A number field gives "" for what it cannot read, and that must never pass for empty, or for 0.
import { all } from "../dom.js";
import { toast } from "../hud/toast.js";

/** @param {HTMLInputElement} input */
function wanted({ min, max, step }) {
  const kind = step === "any" ? "a number" : step === "2" ? "an even number" : "a whole number";
  return max ? `${kind} from ${min} to ${max}` : kind;
}

/** Whether a field holds what it asks for. If not, says so by its label. @param {HTMLInputElement} input */
export function isReadable(input) {
  if (input.validity.valid) return true;
  const name = input.closest("label")?.firstChild?.textContent?.trim();
  toast(`${name}: type ${wanted(input)}.`);
  return false;
}

/** `isReadable`, for each number field that is on offer. @param {ParentNode} within */
export const allReadable = (within) =>
  all("input[type=number]", within).every(
    (input) => !(input instanceof HTMLInputElement) || input.closest("label")?.hidden || isReadable(input),
  );
