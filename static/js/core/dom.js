/**
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} type
 * @param {ParentNode} within
 * @returns {T}
 */
export function find(selector, type, within = document) {
  const found = within.querySelector(selector);
  if (!(found instanceof type)) throw new Error(`The page has no ${selector}`);
  return found;
}

/** @param {string} id */
export const byId = (id) => find(`#${id}`, HTMLElement);

/** @param {string} selector @param {ParentNode} within @returns {HTMLElement[]} */
export const all = (selector, within = document) =>
  [...within.querySelectorAll(selector)].filter((each) => each instanceof HTMLElement);

/**
 * Strings become text nodes, so nothing that a user wrote is ever parsed as HTML.
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Partial<HTMLElementTagNameMap[K]> | string} properties Or its classes alone.
 * @param {...(Node | string | null | false | undefined)} children
 * @returns {HTMLElementTagNameMap[K]}
 */
export function el(tag, properties = {}, ...children) {
  const element = document.createElement(tag);
  Object.assign(element, typeof properties === "string" ? { className: properties } : properties);
  for (const child of children) if (child) element.append(child);
  return element;
}

/** @param {string} label @param {() => void} onclick @param {Partial<HTMLButtonElement> | string} properties As for `el`. */
export const button = (label, onclick, properties = {}) =>
  Object.assign(el("button", properties, label), { type: "button", onclick });

/** @param {string} text */
export const quiet = (text) => el("span", "quiet", text);

/**
 * Listen in the capture phase, which comes before the target's own listeners and has events that do not bubble.
 * @template {keyof HTMLElementEventMap} K
 * @param {EventTarget} within @param {K[]} types @param {(event: HTMLElementEventMap[K]) => unknown} listener
 */
export function intercept(within, types, listener) {
  for (const type of types) within.addEventListener(type, /** @type {EventListener} */ (listener), true);
}

/** @param {string} tool */
export const optionsForm = (tool) => find(`[data-options="${tool}"]`, HTMLFormElement);

/** One of a tool's options: of radio buttons the one with this value. @param {string} tool @param {string} name @param {string} [value] */
export const optionOf = (tool, name, value) =>
  find(`[name=${name}]${value ? `[value="${value}"]` : ""}`, HTMLInputElement, optionsForm(tool));

/** What a tool's options are set to. @param {string} tool @returns {Record<string, string>} */
export function options(tool) {
  return Object.fromEntries([...new FormData(optionsForm(tool))].map(([name, value]) => [name, `${value}`]));
}

/** @param {number} number */
export const short = (number) => `${Math.round(number * 10) / 10}`;

/** @param {number} number @param {string} noun */
export const countOf = (number, noun) => `${short(number)} ${noun}${number === 1 ? "" : "s"}`;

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
