// A stat block's elements. They are morphed into the page, so each says in its data what it does.
/** @import {Input} from "../../core/types.js" */
/** @import {Change, Counter, Entry, Part, Piece, StatBlock, Tile} from "./types.js" */
import { el } from "../../core/dom.js";

/**
 * @typedef {object} Reading How one box shows its stat block.
 * @property {string} id Of the box.
 * @property {boolean} live Whether its buttons can be pressed.
 * @property {Set<string>} unfolded
 * @property {string} [changing] The label of the tile whose changes are open.
 * @property {Record<string, string>} typed
 * @property {HTMLElement[]} tools Under the title.
 * @property {Set<unknown>} [logged] The log's lines as they were at the latest roll.
 */

const MOST_PIPS = 6;
const BY_HAND = { all: "by hand", part: "partly by hand" };
const LEANS = { up: "▲", down: "▼" };

/** @template {HTMLElement} T @param {T} control @param {string} kind @param {unknown} what */
export function does(control, kind, what) {
  control.dataset[kind] = JSON.stringify(what);
  if (control instanceof HTMLButtonElement) control.type = "button";
  return control;
}

/** @param {Input} input @param {string} value */
function controlOf({ name, label, options = [] }, value) {
  if (!options.length)
    return el("input", {
      name,
      ariaLabel: label,
      placeholder: label,
      defaultValue: value,
      autocomplete: "off",
    });
  const choices = options.map(([key, text]) => new Option(text, key, key === value, key === value));
  return el("select", { name, ariaLabel: label }, ...choices);
}

/** One whose value is kept until a button takes it. @param {Input} input @param {Reading} reading */
export const keptInput = (input, { typed }) =>
  does(controlOf(input, typed[input.name] ?? input.value ?? ""), "keeps", input.name);

/** @param {Piece} piece @param {string} className @param {(Node | string)[]} within */
function pressable(piece, className, ...within) {
  const { label, hint = "", why_not } = piece.button ?? {};
  const control = el(
    "button",
    {
      className: `${className}${why_not ? " barred" : ""}`,
      ariaLabel: [label, piece.text === label ? "" : piece.text, why_not ?? hint].filter(Boolean).join("; "),
      title: [label, why_not ?? hint].filter(Boolean).join(": "),
    },
    ...within,
    piece.lean && el("span", `lean ${piece.lean}`, LEANS[piece.lean]),
  );
  return does(control, "presses", { button: piece.button, takes: piece.takes ?? [] });
}

/** @param {Piece[]} pieces @param {Reading} reading */
const run = (pieces, { live }) =>
  pieces.map((piece) => {
    if (piece.button && live) return pressable(piece, "box", piece.text);
    return piece.button || piece.boxed ? el("span", "box", piece.text) : piece.text;
  });

/** @param {string} key @param {string} className @param {Reading} reading @param {(Node | string)[]} within */
const unfolding = (key, className, { unfolded }, ...within) =>
  does(el("button", { className, ariaExpanded: `${unfolded.has(key)}` }, ...within), "unfolds", key);

/** In SVG, since the page allows no style attributes. @param {number} full @param {string} fill */
function barOf(full, fill) {
  const [bar, filled] = ["svg", "rect"].map((tag) =>
    document.createElementNS("http://www.w3.org/2000/svg", tag),
  );
  for (const [name, value] of Object.entries({ width: `${full * 100}%`, height: "100%", fill }))
    filled.setAttribute(name, value);
  bar.setAttribute("aria-hidden", "true");
  bar.append(filled);
  return bar;
}

/** @param {Tile} tile @param {Reading} reading */
function tileOf({ label, figure, under, changes, full, colour = "currentColor" }, reading) {
  const face = [el("small", {}, label), " ", el("strong", {}, figure.text)];
  let top = /** @type {HTMLElement} */ (el("div", "face", ...face));
  if (reading.live && changes)
    top = does(
      el("button", { className: "face opens", ariaExpanded: `${reading.changing === label}` }, ...face),
      "opens",
      label,
    );
  else if (reading.live && figure.button)
    top = pressable({ ...figure, text: `${label} ${figure.text}` }, "face", ...face);
  const rolls = under?.button && reading.live;
  const below = under && (rolls ? pressable(under, "under", under.text) : el("div", "under", under.text));
  return el("div", "tile", top, below, full !== undefined && barOf(full, colour));
}

/** @param {Change[]} changes @param {Reading} reading */
function changesForm(changes, reading) {
  const amount = keptInput({ name: "amount", label: "Amount" }, reading);
  amount.inputMode = "numeric";
  if (changes[0].usual) amount.setAttribute("placeholder", `${changes[0].usual}`);
  const controls = changes.flatMap((change) => [
    ...(change.inputs ?? []).map((input) => keptInput(input, reading)),
    does(el("button", "box", change.label), "changes", change),
  ]);
  return el("div", { className: "changes", id: `${reading.id}-changes` }, amount, ...controls);
}

/** @param {Counter} counter @param {Reading} reading @param {boolean} named */
function counterOf({ name, left, most, note, command }, { live }, named) {
  /** A press on any full pip takes one away, and on any other adds one. @param {number} index */
  function pip(index) {
    const full = index < left;
    const className = full ? "pip full" : "pip";
    if (!(live && command)) return el("span", className);
    const control = el("button", { className, ariaLabel: `${name} ${index + 1}`, ariaPressed: `${full}` });
    return does(control, "sends", { ...command, value: left + (full ? -1 : 1) });
  }
  const typed = () => {
    const input = el("input", { ariaLabel: name, defaultValue: `${left}`, inputMode: "numeric" });
    return does(input, "sets", { command, field: "value", number: true });
  };
  const marks =
    most <= MOST_PIPS
      ? Array.from({ length: most }, (_, index) => pip(index))
      : [live && command ? typed() : `${left}`, ` of ${most}`];
  return el(
    "span",
    { className: "counter", role: "group", ariaLabel: `${name}: ${left} of ${most}` },
    named && el("span", "name", el("b", {}, name), note && " ", note && el("small", {}, note)),
    el("span", "pips", ...marks),
  );
}

/** @param {Entry} entry @param {string} within @param {Reading} reading */
function entryOf({ name, pieces = [], text, by_hand, counters = [], settings = [] }, within, reading) {
  const key = `${within}-${name}`;
  const choices = (reading.live ? settings : []).map(({ input, command }) =>
    does(controlOf(input, input.value ?? ""), "sets", { command, field: input.name }),
  );
  const parts = [
    ...counters.map((counter) => counterOf(counter, reading, false)),
    ...choices,
    ...(by_hand ? [el("small", "by-hand", BY_HAND[by_hand])] : []),
  ];
  return el(
    "div",
    { className: "entry", id: `${reading.id}-${encodeURIComponent(key)}` },
    text ? unfolding(key, "name", reading, name) : name && el("b", {}, name),
    name && " ",
    ...run(pieces, reading),
    ...parts.flatMap((part) => [" ", part]),
    text && reading.unfolded.has(key) && el("p", "text", ...run(text, reading)),
  );
}

/** @param {Part} part @param {number} index @param {Reading} reading */
function partOf({ title = "", counters = [], entries = [], folded }, index, reading) {
  const key = title || `${index}`;
  const open = !folded || reading.unfolded.has(key);
  return el(
    "div",
    { className: "part", id: `${reading.id}-part-${encodeURIComponent(key)}` },
    title && el("h3", {}, folded ? unfolding(key, "opens", reading, title) : title),
    ...(open ? counters.map((counter) => counterOf(counter, reading, true)) : []),
    ...(open ? entries.map((entry) => entryOf(entry, title, reading)) : []),
  );
}

/** @param {StatBlock} block @param {Reading} reading */
export function parchment({ title, subtitle, tiles = [], parts = [], note }, reading) {
  const rows = tiles.flatMap((row) => {
    const changes = reading.live && row.find(({ label }) => reading.changing === label)?.changes;
    return [
      el("div", "tiles", ...row.map((tile) => tileOf(tile, reading))),
      changes && changesForm(changes, reading),
    ];
  });
  return el(
    "article",
    { className: "parchment", ariaLabel: title },
    el("h2", {}, title),
    el("div", "subtitle", el("p", {}, subtitle), ...reading.tools),
    ...rows,
    ...parts.map((part, index) => partOf(part, index, reading)),
    note && el("small", "note", note),
  );
}
