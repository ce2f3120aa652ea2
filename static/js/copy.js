import { find } from "./dom.js";

/** Copy the field beside a Copy button. @param {HTMLElement} control */
export async function copy(control) {
  const input = find("input", HTMLInputElement, control.parentElement ?? document);
  input.select();
  // A page on plain HTTP has no clipboard API, and a browser may refuse it.
  const written = await navigator.clipboard?.writeText(input.value).then(
    () => true,
    () => false,
  );
  const copied = written || document.execCommand("copy");
  find("span", HTMLElement, control).textContent = copied ? "Copied" : "Copy it by hand";
}
