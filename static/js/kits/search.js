// Searching the whole log. What is found stands in for the latest lines.
/** @import {Line} from "../core/types.js" */
import { button, byId, el, find } from "../core/dom.js";
import { call } from "../core/server.js";
import { lineItem } from "../hud/log.js";

const PAUSE_MS = 300;

const field = find("#search input", HTMLInputElement);
const [found, tally] = [byId("found"), byId("tally")];
const scroller = find("[data-panel=log]", HTMLElement);
const day = new Intl.DateTimeFormat(undefined, { dateStyle: "medium" });

/** @type {(Line & {at: string})[]} */
let lines = [];
let [asked, timer] = [0, 0];

/** @param {number | null} earlier */
function draw(earlier) {
  const days = lines.map(({ at }) => day.format(new Date(at)));
  const items = lines.flatMap((line, index) => [
    days[index] === days[index - 1] ? "" : el("li", "notice", days[index]),
    lineItem(line),
  ]);
  const more = earlier && button("Earlier lines", () => search(earlier));
  found.replaceChildren(more ? el("li", {}, more) : "", ...items);
  const count = `${lines.length || "No"} ${lines.length === 1 ? "line" : "lines"}`;
  tally.textContent = earlier ? `The latest ${count}` : `${count} found`;
}

/** @param {number} [before] */
async function search(before) {
  const [number, q] = [++asked, field.value.trim()];
  const { result, error } = q ? await call("log", { q, before: `${before ?? ""}` }) : {};
  if (number !== asked) return;
  const fromEnd = before ? scroller.scrollHeight - scroller.scrollTop : 0;
  [byId("log").hidden, found.hidden] = [Boolean(q), !q];
  if (result) {
    lines = [...result.lines, ...(before ? lines : [])];
    draw(result.earlier);
  } else {
    if (!before) found.replaceChildren();
    tally.textContent = error?.message ?? "";
  }
  scroller.scrollTop = scroller.scrollHeight - fromEnd;
}

export function prepare() {
  field.oninput = () => {
    clearTimeout(timer);
    timer = setTimeout(search, field.value ? PAUSE_MS : 0);
  };
  byId("search").onreset = () => {
    field.value = "";
    search();
  };
  if (field.value) search();
}
