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
 * @param {Partial<HTMLElementTagNameMap[K]>} properties
 * @param {...(Node | string | null | false | undefined)} children
 * @returns {HTMLElementTagNameMap[K]}
 */
export function el(tag, properties = {}, ...children) {
  const element = document.createElement(tag);
  Object.assign(element, properties);
  for (const child of children) if (child) element.append(child);
  return element;
}

/** @param {string} label @param {() => void} onclick @param {Partial<HTMLButtonElement>} properties */
export const button = (label, onclick, properties = {}) =>
  el("button", { type: "button", onclick, ...properties }, label);

/** @param {string} text */
export const quiet = (text) => el("span", { className: "quiet" }, text);

/** @param {string} tool */
export const optionsForm = (tool) => find(`[data-options="${tool}"]`, HTMLFormElement);

/** What a tool's options are set to. @param {string} tool @returns {Record<string, string>} */
export function options(tool) {
  return Object.fromEntries([...new FormData(optionsForm(tool))].map(([name, value]) => [name, `${value}`]));
}

/** Under the same version as this module. @param {string} path */
export const staticUrl = (path) => new URL(`../${path}`, import.meta.url).href;

/** The seat that the GM is looking as, if any. */
export const LOOKING_AS = new URLSearchParams(location.search).get("as");

/** Every request names its window's seat, since a browser can hold several. @param {Record<string, string>} query */
export const seatQuery = (query = {}) =>
  `?${new URLSearchParams({ seat: document.body.dataset.seat ?? "", ...(LOOKING_AS && { as: LOOKING_AS }), ...query })}`;

/** @param {string} name */
export const iconUrl = (name) => staticUrl(`icons/${name}.svg`);

/** A route of this table's, as the seat that the page looks through. @param {string} route @param {Record<string, string>} query */
export const tableUrl = (route, query = {}) =>
  `/t/${document.body.dataset.table}/${route}${seatQuery(query)}`;

/** In a replay, by picture, a moment at which the seat had it. @type {Map<string, Record<string, string>>} */
export const moments = new Map();

/** @param {string} picture */
export const portraitUrl = (picture) => tableUrl(`pictures/${picture}`, moments.get(picture));

/** What every post needs. @returns {Record<string, string>} */
export const postHeaders = () => JSON.parse(document.body.getAttribute("hx-headers") ?? "{}");

/**
 * Ask one of the table's routes, outside the socket.
 * @param {string} route @param {Record<string, string>} fields @param {"GET" | "POST"} method
 * @returns {Promise<{result?: any, error?: import("./types.js").Refusal}>}
 */
export async function call(route, fields = {}, method = "GET") {
  const posted = { method, headers: postHeaders(), body: new URLSearchParams(fields), keepalive: true };
  try {
    const response = await (method === "GET"
      ? fetch(tableUrl(route, fields))
      : fetch(tableUrl(route), posted));
    const result = response.status === 204 ? null : await response.json();
    return response.ok ? { result } : { error: result.error };
  } catch {
    return { error: { code: "offline", message: "The connection is down." } };
  }
}

/** @param {number} number */
export const short = (number) => `${Math.round(number * 10) / 10}`;

/** @param {number} number @param {string} noun */
export const countOf = (number, noun) => `${short(number)} ${noun}${number === 1 ? "" : "s"}`;
