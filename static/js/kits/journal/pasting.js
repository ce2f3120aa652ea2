// What is pasted from a web page, a word processor or a spreadsheet, as Markdown.
import { staticUrl } from "../../core/server.js";

// Anything longer is pasted as plain text, since converting it would hold up the page.
const LONGEST_HTML = 1_000_000;
const [BOLD, ITALIC] = [/font-weight:\s*(bold|[6-9]00)/, /font-style:\s*italic/];
const FORMATTED = "h1, h2, h3, h4, h5, h6, b, strong, i, em, s, del, li, table, blockquote";

/** Turndown, once it has come. @type {any} */
let converter = null;

/** @param {Element} element */
const styleOf = (element) => element.getAttribute("data-style") ?? "";

/** @param {string[][]} rows The first is the heading. */
function tableOf(rows) {
  const width = rows.reduce((most, row) => Math.max(most, row.length), 0);
  const line = (/** @type {string[]} */ cells) =>
    `| ${cells.map((cell) => cell.replace(/\s+/g, " ").trim().replaceAll("|", "\\|")).join(" | ")} |`;
  const [head, ...rest] = rows;
  const full = Array.from({ length: width }, (_, at) => head[at] ?? "");
  return `\n\n${[full, full.map(() => "---"), ...rest].map(line).join("\n")}\n\n`;
}

export async function fetchConverter() {
  if (converter) return;
  // Without it, a paste is plain text.
  const Turndown = (await import(staticUrl("vendor/turndown.js")).catch(() => null))?.default;
  if (!Turndown) return;
  const marks = { headingStyle: "atx", bulletListMarker: "-", emDelimiter: "*", codeBlockStyle: "fenced" };
  converter = new Turndown({ ...marks, br: "", hr: "---" });
  /** @param {string | string[] | ((node: Element) => boolean)} filter @param {(content: string, node: any) => string} replacement */
  const rule = (filter, replacement) => converter.addRule(`${filter}`, { filter, replacement });
  rule(["s", "del"], (content) => `~~${content}~~`);
  rule("img", (_, image) => converter.escape(image.alt));
  rule(
    (node) => node.matches("a:not([href^=http], [href^=mailto])"),
    (content) => content,
  );
  rule("table", (content, /** @type {HTMLTableElement} */ table) => {
    // One that only lays a page out.
    if (table.querySelector("table") || table.querySelectorAll("td, th").length < 2) return content;
    const cellsOf = (/** @type {HTMLTableRowElement} */ row) =>
      [...row.cells].flatMap((cell) => [
        converter.turndown(cell),
        ...Array(Math.min(cell.colSpan, 20) - 1).fill(""),
      ]);
    const caption = table.caption ? `\n\n${converter.turndown(table.caption)}` : "";
    return caption + tableOf([...table.rows].map(cellsOf));
  });
}

/** Word processors say with styles what a web page says with tags. @param {HTMLElement} body */
function useTags(body) {
  /** @param {Element} element @param {string} tag */
  function wrap(element, tag) {
    const inner = body.ownerDocument.createElement(tag);
    inner.append(...element.childNodes);
    element.append(inner);
    return inner;
  }
  for (const each of body.querySelectorAll("b"))
    if (/font-weight:\s*normal/.test(styleOf(each))) each.replaceWith(...each.childNodes);
  for (const each of body.querySelectorAll("span[data-style]")) {
    if (BOLD.test(styleOf(each)) && !each.closest("b, strong, h1, h2, h3, h4, h5, h6, th")) wrap(each, "b");
    if (ITALIC.test(styleOf(each)) && !each.closest("i, em")) wrap(each, "i");
  }
  for (const each of body.querySelectorAll("li > p:only-child")) each.replaceWith(...each.childNodes);
  for (const marker of body.querySelectorAll("p [data-style*='mso-list:Ignore']")) {
    const [paragraph, tag] = [marker.closest("p"), /\w[.)]/.test(marker.textContent ?? "") ? "ol" : "ul"];
    if (!paragraph) continue;
    marker.remove();
    const before = paragraph.previousElementSibling;
    const list = before?.localName === tag ? before : body.ownerDocument.createElement(tag);
    list.append(wrap(paragraph, "li"));
    if (list === before) paragraph.remove();
    else paragraph.replaceWith(list);
  }
}

/** @param {string} html @returns {string} */
function fromHtml(html) {
  if (!converter || html.length > LONGEST_HTML) return "";
  // Such a document runs and fetches nothing, but the content policy would still object to its styles.
  const unstyled = html.replace(/<\/?[a-z][^<>]*>/gi, (tag) =>
    tag.replace(/^<(\/?)style/i, "<$1noframes").replace(/\sstyle=/gi, " data-style="),
  );
  const { body } = new DOMParser().parseFromString(unstyled, "text/html");
  for (const each of body.querySelectorAll("noframes, script, title, [hidden]")) each.remove();
  useTags(body);
  if (!body.querySelector(FORMATTED)) return "";
  const markdown = converter.turndown(body).replace(/^( *)(-|\d+\.) {2,3}/gm, "$1$2 ");
  return /^(#|\||>|- |\d+\. )|\n/.test(markdown) ? `\n\n${markdown}\n\n` : markdown;
}

/** @param {string} text */
function fromRows(text) {
  const rows = text
    .replace(/[\r\n]+$/, "")
    .split(/\r?\n/)
    .map((line) => line.split("\t"));
  const even = rows.length > 1 && rows.every(({ length }) => length > 1 && length === rows[0].length);
  // Tabs also indent lines, and follow a list's markers.
  return even && rows.some(([first]) => !/^([-*•·]|\d+[.)])?$/.test(first.trim())) ? tableOf(rows) : "";
}

/** Empty where the plain text will do. Blocks come between blank lines. @param {DataTransfer} given */
export function markdownOf(given) {
  // A code editor's HTML is only its colouring.
  const html = given.types.includes("vscode-editor-data") ? "" : given.getData("text/html");
  return fromHtml(html) || fromRows(given.getData("text/plain"));
}
