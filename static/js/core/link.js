// The line to the server: it catches up after a gap, and resends what was not acknowledged.
/** @import {Patch, Refusal, Request, View} from "./types.js" */

import { acted } from "./double_click.js";
import { patched } from "./patch.js";
import { LOOKING_AS, seatQuery, tableUrl } from "./server.js";
import { changed, state } from "./state.js";
import * as unsent from "./unsent.js";

/** @typedef {{result?: any, error?: Refusal, seq?: number}} Reply */
/**
 * @typedef {object} Listener
 * @property {(view: View, patch: Patch | null) => void} view It sets `state.view`, now or later.
 * @property {(command: Request) => void} acting
 * @property {(message: any) => void} ping
 * @property {(message: any) => void} camera
 * @property {(refusal: Refusal) => void} refused Of a command from before a reload.
 * @property {() => void} gone
 */

// The server beats every 5 seconds.
const [OVERDUE_MS, SILENCE_MS] = [6000, 12_000];
const table = document.body.dataset.table;
const SEAT_GONE = 4401;
const CROWDED = 4429;
// The server would close the socket on a longer message, and again on every resend.
const MAX_BYTES = 1024 * 1024;
const TOO_LARGE = { error: { code: "too_large", message: "That is too much to send at once: over 1 MiB." } };
const GONE = { error: { code: "unauthorized", message: "This seat is no longer at the table." } };
const PAST = { error: { code: "forbidden", message: "This is a replay. Go back to the table to act." } };
const LOST = { error: { code: "offline", message: "The connection is down." } };
const TUNNEL_GONE =
  "Connection lost. If it does not come back, ask the GM for a new invite: it gets your seat back.";

/** `late` is what to send on reconnecting, if anything. @type {Map<string, {late: string | null, settle(reply: Reply): void}>} */
const waiting = new Map();
/** @type {WebSocket | null} */
let socket = null;
/** @type {Listener} */
let listener;
/** What patches apply to. The screen lags behind it while a kit plays a patch. @type {View | null} */
let known = null;
/** Patches that arrive while the whole view is on its way. @type {Patch[] | null} */
let backlog = null;
let newest = 0;
let failures = 0;
let timer = 0;
let heardAt = 0;
let tunnelled = false;

/** @param {Listener} onNews */
export function connect(onNews) {
  listener = onNews;
  for (const { id, command, during } of LOOKING_AS ? [] : state.unsent)
    if (command) deliver(id, command, during).then(({ error }) => error && listener.refused(error));
  open();
  addEventListener("online", () => socket || open());
  addEventListener("offline", () => drop());
  document.addEventListener("visibilitychange", wake);
}

/** A phone that slept has a socket that looks open and is dead, and timers that stood still. */
function wake() {
  if (document.hidden) return;
  failures = 0;
  if (Date.now() - heardAt > OVERDUE_MS) drop();
  if (!socket) open();
}

/** A command. It waits out a dropped connection, and acts once. @param {Request} request @returns {Promise<Reply>} */
export function send(request) {
  if (state.link === "past") return Promise.resolve(PAST);
  listener.acting(request);
  const id = unsent.newId();
  const during = known && { scene: known.scene.id, round: known.turn?.round ?? null };
  unsent.keep({ id, command: request, during });
  const answered = deliver(id, request, during);
  acted(answered);
  return answered;
}

/** Like `send`, for a caller that keeps the command and its id itself. @param {string} id @param {Request} command @param {object | null} [during] */
export async function deliver(id, command, during) {
  const reply = await post(id, command, { ...command, during });
  unsent.drop(id);
  return reply;
}

/** A query or a gesture, which is not worth keeping. @param {Request} request */
export const ask = (request) => post(unsent.newId(), request, null);

/**
 * A way to ask that keeps one request in flight, and skips to the latest.
 * @returns {(request: Request, onReply?: (reply: Reply) => void) => void}
 */
export function latestOnly() {
  /** @type {[Request, ((reply: Reply) => void) | undefined] | null} */
  let next = null;
  let busy = false;
  return async (request, onReply) => {
    next = [request, onReply];
    if (busy) return;
    busy = true;
    while (next) {
      const [message, answer] = next;
      next = null;
      const reply = await ask(message);
      answer?.(reply);
    }
    busy = false;
  };
}

export const gesture = latestOnly();

/** @param {string} id @param {Request} request @param {Request | null} late @returns {Promise<Reply>} */
function post(id, request, late) {
  if (state.link === "gone") return Promise.resolve(GONE);
  const live = socket?.readyState === WebSocket.OPEN;
  if (!live && !late) return Promise.resolve(LOST);
  // The id goes first: of a message that is too large, the server reads only the start.
  const textOf = (/** @type {Request} */ message) => JSON.stringify(Object.assign({ id }, message, { id }));
  const longest = textOf(late ?? request);
  if (new TextEncoder().encode(longest).length > MAX_BYTES) return Promise.resolve(TOO_LARGE);
  if (live) socket?.send(textOf(request));
  return new Promise((settle) => waiting.set(id, { late: late && longest, settle }));
}

function open() {
  if (state.link === "gone") return;
  const opening = new WebSocket(`${location.origin.replace("http", "ws")}/ws/tables/${table}${seatQuery()}`);
  socket = opening;
  expectNews();
  opening.onopen = () => {
    state.claims = [];
    for (const { late } of waiting.values()) if (late) opening.send(late);
  };
  opening.onmessage = (event) => {
    expectNews();
    hear(JSON.parse(event.data));
  };
  opening.onclose = ({ code }) => drop(code);
}

/** This window may have just replaced its own link, and the new one is on its way. */
const renewing = () => Boolean(document.querySelector("#dialog .htmx-request"));

function expectNews() {
  heardAt = Date.now();
  clearTimeout(timer);
  timer = setTimeout(() => drop(), SILENCE_MS);
}

function hangUp() {
  if (socket) socket.onclose = socket.onmessage = null;
  socket?.close();
  socket = null;
  state.gestures.clear();
  clearTimeout(timer);
}

/** The seat or the table is gone for good. */
function leave() {
  hangUp();
  state.link = "gone";
  for (const request of waiting.values()) request.settle(GONE);
  waiting.clear();
  listener.gone();
  changed();
}

/** @param {number} [code] What the socket closed with. */
async function drop(code) {
  if (!socket) return;
  const crowded = code === CROWDED;
  hangUp();
  for (const [id, request] of waiting) {
    if (request.late) continue;
    waiting.delete(id);
    request.settle(LOST);
  }
  state.link = crowded ? "crowded" : "down";
  state.tunnel = null;
  timer = setTimeout(open, Math.min(3000, 200 * 2 ** failures++) * (0.75 + Math.random() / 2));
  changed();
  // A refused socket does not say why, but a refused view does.
  // Even a dismissal needs that check: this browser may hold a new key to the seat by now.
  // A crowded screen needs a view too, or it has no banner to say what is wrong.
  if (crowded ? !known : code === SEAT_GONE || failures % 3 === 0) await reload();
}

/** @param {any} message */
function hear(message) {
  if (message.type === "reply") {
    waiting.get(message.id)?.settle(message);
    waiting.delete(message.id);
  } else if (message.type === "patch") {
    newest = message.to;
    if (backlog) backlog.push(message);
    else if (!advance(message)) reload();
  } else if (message.type === "heartbeat") {
    newest = message.seq;
    failures = 0;
    if (known?.seq !== newest) reload();
    else state.link = "up";
  } else if (message.type === "presence") {
    state.online = message.online;
  } else if (message.type === "claims") {
    state.claims = message.claims;
  } else if (message.type === "tunnel") {
    state.tunnel = message;
  } else if (message.type === "tunnelled") {
    tunnelled = true;
  } else if (message.type === "progress") {
    state.progress = message;
  } else if (message.kind === "ping" || message.kind === "camera") {
    if (state.view) (message.kind === "ping" ? listener.ping : listener.camera)(message);
  } else if (message.kind === "rest") {
    state.gestures.delete(message.seat);
  } else if (message.type === "gesture") {
    state.gestures.set(message.seat, message);
  }
  // An idle table draws nothing.
  if (message.type !== "heartbeat") changed();
}

/** False if there is a gap before the patch. @param {Patch} patch */
function advance(patch) {
  if (known && patch.to <= known.seq) return true;
  if (known?.seq !== patch.from) return false;
  known = patched(known, patch);
  listener.view(known, patch);
  return true;
}

async function reload() {
  if (backlog) return;
  backlog = [];
  const excused = renewing();
  const response = await fetch(tableUrl("view"), {
    signal: AbortSignal.timeout(30_000),
  }).catch(() => null);
  const body = await response?.json().catch(() => null);
  // A tunnel whose server is restarting says 404 too, but not in our words.
  const [view, refusal] = response?.ok ? [body, null] : [null, body?.error];
  const patches = backlog;
  backlog = null;
  state.unavailable = refusal?.code === "unavailable" ? refusal.message : "";
  if (tunnelled && !view && !refusal && navigator.onLine) state.unavailable = TUNNEL_GONE;
  if (!excused && ["unauthorized", "forbidden", "not_found"].includes(refusal?.code)) {
    leave();
  } else if (view) {
    known = view;
    listener.view(view, null);
    if (socket?.readyState === WebSocket.OPEN) state.link = "up";
    if (socket && (!patches.every(advance) || (known?.seq ?? 0) < newest)) reload();
  }
  changed();
}
