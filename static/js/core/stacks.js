// How tokens that share a cell are laid out, so that each can be seen and picked.
/** @import {Point, Token, View} from "./types.js" */
import { isSquare, key, perches, toward } from "./grid.js";
import { state } from "./state.js";

export const SIZES = ["tiny", "small", "medium", "large", "huge", "gigantic", "colossal"];
/** @type {Record<string, number>} */
const SMALL = { tiny: 0.27, small: 0.35 };
const UPPER_LEFT = -0.75 * Math.PI;

/** The ids of the tokens on the mat, from the lowest to the topmost. @type {string[]} */
export let layers = [];
/** @type {View["tokens"] | undefined} */
let laidOut;

/** In cells. A squeezing token is as wide as what it fills. @param {Token} token */
function widthOf({ span, squeezed, cells }) {
  if (!squeezed) return span;
  // A patch of hexes has about three quarters of the cells that a square as wide has.
  return Math.round(Math.sqrt(cells.length / (isSquare() ? 1 : 0.75)));
}

/** With its cells to itself. @param {Token} token */
export const fullRadius = (token) => SMALL[token.size] ?? widthOf(token) * (isSquare() ? 0.5 : 0.46) - 0.07;

/** As it is drawn. @param {Token} token */
export const radiusOf = (token) => perches.get(token)?.radius ?? fullRadius(token);

/** @param {Token} token */
const lies = ({ thing, health }) => thing || health === "down";

/** The mount that carries it, and is not carried itself. Or else the token. @param {string} id */
export const carrierOf = (id) => perches.get(state.view.tokens[id])?.mount ?? id;

/** A ring, which for four is a cell's corners. Bodies and things look out from beneath. @param {Token[]} stack */
function fanOut(stack) {
  const under = stack.every(lies) ? [] : stack.filter(lies);
  const over = stack.filter((token) => !under.includes(token));
  const width = widthOf(stack[0]) * (isSquare() ? 1 : 0.92);
  const step = (2 * Math.PI) / over.length;
  const packed = over.length > 1 ? Math.sin(step / 2) / (1 + Math.sin(step / 2)) : 0;
  for (const [index, token] of over.entries()) {
    const [out, radius] = packed ? [0.56 * (1 - packed), Math.max(0.15, 0.56 * packed)] : [-0.11, 0.37];
    const shift = toward([0, 0], UPPER_LEFT + index * step, out * width);
    perches.set(token, { shift, radius: Math.min(fullRadius(token), radius * width) });
  }
  for (const [index, token] of under.entries()) {
    // In the ring's gaps, or along the side that a lone token has left free.
    const turn = packed
      ? (index + 0.5) * step + Math.floor(index / over.length) * 0.5
      : (index - (under.length - 1) / 2) * Math.min(1.1, 3.3 / under.length);
    const shift = toward([0, 0], UPPER_LEFT + turn, (over.length > 3 ? 0.56 : 0.4) * width);
    perches.set(token, { shift, radius: 0.24 * width, under: true });
  }
}

/** @template T @param {Map<string, T[]>} lists @param {string} name @param {T} item */
const file = (lists, name, item) => lists.get(name)?.push(item) ?? lists.set(name, [item]);

/** For each new view, before anything is drawn or picked. */
export function layOut() {
  const { tokens } = state.view;
  if (tokens === laidOut) return;
  laidOut = tokens;
  /** @type {Map<string, Token[]>} */
  const stacks = new Map();
  /** @type {Map<string, string[]>} */
  const riders = new Map();
  const afoot = [];
  for (const [id, token] of Object.entries(tokens)) {
    perches.delete(token);
    if (token.away) continue;
    if (token.riding && tokens[token.riding]) file(riders, token.riding, id);
    else {
      file(stacks, `${key(token.at)} ${token.cells.length}`, token);
      afoot.push({
        id,
        height: (lies(token) ? 0 : 100) - token.cells.length + Math.sign(token.altitude_ft) / 2,
      });
    }
  }
  for (const stack of stacks.values()) if (stack.length > 1) fanOut(stack);
  layers = [];

  /** Lay a token down, and its riders on its rim. @param {string} id @param {string} mount */
  function lay(id, mount) {
    layers.push(id);
    const [seated, room] = [riders.get(id) ?? [], radiusOf(tokens[id])];
    /** @type {Point} */
    const from = perches.get(tokens[id])?.shift ?? [0, 0];
    for (const [index, rider] of seated.entries()) {
      const radius = Math.min(fullRadius(tokens[rider]), room * (seated.length > 3 ? 0.35 : 0.5));
      const angle =
        UPPER_LEFT +
        (from[0] || from[1] ? Math.PI / 2 : 0) -
        (index * 2 * Math.PI) / Math.max(4, seated.length);
      perches.set(tokens[rider], {
        shift: toward(from, angle, room - (room > 0.5 ? radius * 0.4 : 0)),
        radius,
        mount,
      });
      lay(rider, mount);
    }
  }
  for (const { id } of afoot.sort((a, b) => a.height - b.height)) lay(id, id);
}

/** The cells that tokens stand on, worked out when first asked for. @type {{of: unknown, cells: Set<string>}} */
let taken = { of: null, cells: new Set() };
/** @type {WeakMap<Token, boolean>} */
let hemmed = new WeakMap();

/** Whether a name under it would run into a neighbour, or into a neighbour's name. @param {Token} token */
export function isHemmedIn(token) {
  const { tokens } = state.view;
  if (taken.of !== tokens) {
    taken = { of: tokens, cells: new Set(layers.flatMap((id) => tokens[id].cells.map(key))) };
    hemmed = new WeakMap();
  }
  if (!hemmed.has(token)) {
    const [x, y] = token.at;
    const beside = () =>
      [key([x - 1, y]), key([x + 1, y]), key([x, y + 1])].some((cell) => taken.cells.has(cell));
    hemmed.set(token, token.cells.length === 1 && beside());
  }
  return hemmed.get(token);
}

/** The others on any of a token's cells. @param {string} id */
export function stackedWith(id) {
  const { tokens } = state.view;
  const own = new Set(tokens[id].cells.map(key));
  return layers.filter((other) => other !== id && tokens[other].cells.some((cell) => own.has(key(cell))));
}
