// The server's addresses, and requests outside the socket.

/** Under the same version as this module. @param {string} path */
export const staticUrl = (path) => new URL(`../../${path}`, import.meta.url).href;

/** The seat that the GM is looking as, if any. */
export const LOOKING_AS = new URLSearchParams(location.search).get("as");

/** Every request names its window's seat, since a browser can hold several. @param {Record<string, string>} query */
export const seatQuery = (query = {}) =>
  `?${new URLSearchParams({ seat: document.body.dataset.seat ?? "", ...(LOOKING_AS && { as: LOOKING_AS }), ...query })}`;

/** The rule set's own icons come before the common ones. @param {string} name */
export function iconUrl(name) {
  const { rulePath, ruleIcons } = document.body.dataset;
  return staticUrl(`${ruleIcons?.split(" ").includes(name) ? rulePath : ""}icons/${name}.svg`);
}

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
