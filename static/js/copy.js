import { find } from "./dom.js";

/** Copy the field beside a Copy button. @param {HTMLElement} control */
export async function copy(control) {
  const input = find("input", HTMLInputElement, control.parentElement ?? document);
  input.select();
  // A page on plain HTTP has no clipboard API.
  if (navigator.clipboard) await navigator.clipboard.writeText(input.value);
  else document.execCommand("copy");
  find("span", HTMLElement, control).textContent = "Copied";
}
