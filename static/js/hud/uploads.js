// Sending a map or any other picture: dropped, pasted or picked, with its progress and outcome.
import { canvas, pixelOf, toMat } from "../core/camera.js";
import { all, button, byId, el } from "../core/dom.js";
import { cellAt } from "../core/grid.js";
import { postHeaders, tableUrl } from "../core/server.js";
import { isGM, isWatching, state, whenNew } from "../core/state.js";
import { tokenAt } from "../tools/picking.js";
import { openTool, useTool } from "../tools/toolbox.js";
import { toast } from "../ui/notices.js";
import { goTo } from "./header.js";
import { coversMat } from "./panels.js";

/** @typedef {{scene?: string, grid_found?: boolean, id?: string, picture?: string, warnings?: string[], summary?: string, error?: {message: string}}} Outcome */

// How much of the bar the sending takes. The rest is the server's work.
const SENDING = 0.3;
// A picture within both of these is too small to be a map.
const SMALL = { bytes: 2 ** 21, side: 512 };

const BUSY = "Wait for the file that is on its way, or cancel it.";
const TOO_LARGE_FOR_PROXY =
  "It is larger than the tunnel or proxy lets through. Send a smaller one, or send it on the host’s own computer.";

// With endings too, since Windows may have no type for these two.
export const PICTURES = "image/png,image/jpeg,image/webp,image/gif,image/avif,image/tiff,.avif,.webp";

const card = el("section", { id: "upload", className: "card", ariaLive: "polite" });
const bar = el("progress", { ariaLabel: "Progress" });
const step = el("p", "quiet");
/** @type {XMLHttpRequest | null} */
let current = null;
/** The scene that the card is about, if any. */
let reportedScene = "";
/** The scenes whose grid was found by the server, which a stray drag must not undo. @type {Set<string>} */
export const foundGrids = new Set();

/** @param {string} title @param {string} label @param {() => void} close @param {HTMLElement[]} lines */
function fill(title, label, close, lines) {
  const cross = button("✕", close, { className: "icon", ariaLabel: label, title: label });
  card.replaceChildren(el("strong", {}, title), cross, ...lines);
  // A modal dialog would cover it, and so would a page on a phone.
  const place = all("dialog:modal").at(-1) ?? byId(coversMat() ? "side" : "stage");
  if (card.parentElement !== place) place.append(card);
}

const dismiss = () => card.replaceChildren();

/** For when what the card says is no longer so. An upload that is on its way keeps its bar. */
export const dismissReport = () => current ?? dismiss();

/** Or a question that was not answered. */
const dismissRefusal = () => card.querySelector(".problem, .row") && dismiss();

/** @param {string} question @param {HTMLButtonElement[]} choices */
function askOnCard(question, choices) {
  if (current) return toast(BUSY);
  const [row, before] = [el("div", "row", ...choices), all(":focus")[0] ?? canvas];
  function close() {
    dismiss();
    before.focus({ preventScroll: true });
  }
  row.addEventListener("click", ({ target }) => target !== row && close(), true);
  row.addEventListener("keydown", ({ key }) => key === "Escape" && close());
  fill(question, "Cancel", close, [row]);
  choices[0].focus();
}

/** @param {string} title @param {string[]} lines */
function report(title, lines, className = "") {
  const paragraphs = lines.map((line) => el("p", className, line));
  fill(title, "Dismiss", dismiss, paragraphs);
}

/** @param {string} text @param {number} share */
function advance(text, share) {
  step.textContent = text;
  bar.value = share;
}

/**
 * By XHR, since `fetch` tells nothing of how much is sent.
 * @param {string} route @param {File} file @param {Record<string, number>} fields @returns {Promise<Outcome | null>}
 */
function post(route, file, fields) {
  const request = new XMLHttpRequest();
  const form = new FormData();
  for (const [name, value] of Object.entries(fields)) form.append(name, `${value}`);
  form.append("file", file);
  request.open("POST", tableUrl(route));
  request.responseType = "json";
  for (const [name, value] of Object.entries(postHeaders())) request.setRequestHeader(name, value);
  request.upload.onprogress = ({ loaded, total }) => advance("Sending…", (SENDING * loaded) / total);
  request.upload.onload = () => advance("Reading…", SENDING);
  [current, reportedScene] = [request, ""];
  advance("Sending…", 0);
  fill(file.name, "Cancel", () => request.abort(), [bar, step]);
  return new Promise((settle) => {
    const message = "The server did not take it. Check the connection, or reload the page.";
    request.onabort = () => settle(null);
    request.onloadend = () =>
      settle(
        request.response ?? { error: { message: request.status === 413 ? TOO_LARGE_FOR_PROXY : message } },
      );
    request.send(form);
  });
}

/** Null unless it worked. @param {string} route @param {File} file @param {Record<string, number>} fields */
async function upload(route, file, fields = {}) {
  if (current) {
    toast(BUSY);
    return null;
  }
  const outcome = await post(route, file, fields);
  current = null;
  if (outcome?.error) report(`${file.name} was not added`, [outcome.error.message], "problem");
  else if (outcome?.warnings?.length) report(`${file.name} is ready`, outcome.warnings);
  else dismiss();
  return outcome?.error ? null : outcome;
}

/** @param {File} file */
export async function uploadMap(file) {
  const { scene, grid_found: found } = (await upload("maps", file)) ?? {};
  if (!scene) return;
  if (found) foundGrids.add(scene);
  reportedScene = scene;
  // A map file comes aligned.
  if (!file.type.startsWith("image/")) return useTool("select");
  await openTool("map", scene);
}

/** A saved hero, library or scene, which may have been unzipped and zipped again. @param {File} file */
export const isBundle = (file) => /\.(battlemat|zip)$/i.test(file.name);

/** @param {File} file */
async function uploadBundle(file) {
  const { id, summary, warnings = [] } = (await upload("bundles", file)) ?? {};
  // A player's hero shows itself.
  if (summary && isGM()) report(`${file.name} is ready`, [summary, ...warnings]);
  if (id && state.view.tokens[id]) goTo(id);
}

/** @param {string} token @param {File} file */
const uploadPortrait = (token, file) => upload(`tokens/${token}/picture`, file);

/** One to show. Gives its id. @param {File} file */
export const uploadPicture = async (file) => (await upload("pictures", file))?.picture;

/** One file is sent at a time. @type {Promise<unknown>} */
let queue = Promise.resolve();

/**
 * Each in turn. One that is refused stops no other, and all that were are named at the end.
 * @param {File[]} files @param {(id: string) => void} added
 */
export function uploadPictures(files, added = () => {}) {
  queue = queue.then(async () => {
    if (current) return toast(BUSY);
    const refusals = [];
    for (const file of files) {
      const outcome = await post("pictures", file, {});
      current = null;
      if (!outcome) break;
      if (outcome.picture) added(outcome.picture);
      else refusals.push({ name: file.name, why: outcome.error?.message ?? "" });
    }
    const [first, second] = refusals;
    if (second)
      report(
        `${refusals.length} files were not added`,
        refusals.map(({ name, why }) => `${name}: ${why}`),
        "problem",
      );
    else if (first) report(`${first.name} was not added`, [first.why], "problem");
    else dismiss();
  });
  return queue;
}

/**
 * Place a picture as a prop. The outcome has the prop's `id` and its `picture`.
 * @param {File} file @param {import("../core/types.js").Point} at Its middle. @param {number} length Its longer side, in cells.
 */
export const uploadProp = (file, [x, y], length = 2) => upload("props/picture", file, { x, y, length });

/** Call `use` with what a file input was given, and let it be given the same again. @param {HTMLInputElement} input @param {(file: File) => void} use */
export function takeFile(input, use) {
  const file = input.files?.[0];
  input.value = "";
  if (file) use(file);
}

/** The token of this seat's that a dragged picture is over. @param {DragEvent} event */
function tokenUnder(event) {
  const { target, dataTransfer } = event;
  if (target !== canvas || !dataTransfer?.items[0]?.type.startsWith("image/")) return null;
  const point = toMat(pixelOf(event));
  const id = tokenAt({ point, cell: cellAt(point), free: false, touch: false });
  return id && state.view.tokens[id].yours ? id : null;
}

/**
 * On the whole page, since a browser would leave the table to show a file that missed the mat.
 * A part of the page that takes files itself prevents the events' default.
 * @param {(file: File) => void} show
 */
function watchDrops(show) {
  const stage = byId("stage");
  const corner = el("p", { id: "drop-to-show" }, "Drop here to show it");
  stage.append(corner);
  const missed = "Drop a picture on a token of yours";
  addEventListener("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    if (event.defaultPrevented) return delete stage.dataset.drop;
    event.preventDefault();
    // A file's name is not told until it is dropped.
    const isPicture = event.dataTransfer.items[0]?.type.startsWith("image/");
    corner.hidden = !isGM() || !isPicture;
    const token = tokenUnder(event);
    const use = event.target === corner ? "choose who is shown it" : "make a new scene of it";
    const elsewhere = !isPicture ? "Drop to add it to the table" : isGM() ? `Drop to ${use}` : missed;
    stage.dataset.drop = token ? `Drop to use it for ${state.view.tokens[token].name}` : elsewhere;
  });
  addEventListener("dragleave", ({ relatedTarget }) => relatedTarget || delete stage.dataset.drop);
  addEventListener("drop", (event) => {
    delete stage.dataset.drop;
    const [file, ...more] = event.dataTransfer?.files ?? [];
    if (!file || event.defaultPrevented) return;
    event.preventDefault();
    const token = tokenUnder(event);
    if (more.length) toast("Drop one file at a time.");
    else if (isBundle(file)) uploadBundle(file);
    else if (event.target === corner) show(file);
    else if (token) uploadPortrait(token, file);
    else if (isGM()) uploadMap(file);
    else toast(`${missed}.`);
  });
}

/** A browser calls any copied picture "image", which is no name for a scene. @param {File} file */
function namedAsMap(file) {
  if (!/^(image\.\w+)?$/.test(file.name)) return file;
  const when = new Date().toLocaleString("en-GB", {
    day: "numeric",
    month: "short",
    hour: "numeric",
    minute: "numeric",
  });
  return new File([file], `Pasted map, ${when}`, { type: file.type });
}

/** @param {File} file */
async function mayBeMap(file) {
  const image = file.size < SMALL.bytes && (await createImageBitmap(file).catch(() => null));
  return !image || Math.max(image.width, image.height) > SMALL.side;
}

/** @param {ClipboardEvent} event @param {(file: File) => void} show */
async function paste(event, show) {
  const { clipboardData, target } = event;
  const [file, ...more] = clipboardData?.files ?? [];
  // Text that is copied from a document often comes with a picture of itself.
  const typing =
    target instanceof Element && target.matches("input, textarea") && clipboardData?.getData("text");
  if (!file || typing || event.defaultPrevented) return;
  if (!state.view || isWatching() || document.querySelector("dialog[open]")) return;
  event.preventDefault();
  if (more.length) return toast("Paste one file at a time.");
  const id = state.selected ?? "";
  const isPicture = file.type.startsWith("image/");
  const token = isPicture && state.view.tokens[id]?.yours && state.view.tokens[id];
  const asMap = () => uploadMap(namedAsMap(file));
  const asPortrait = () => uploadPortrait(id, file);
  if (!isGM()) return token ? asPortrait() : toast("Select a token of yours, and then paste its picture.");
  if (!token && (!isPicture || state.tool === "map")) return asMap();
  // A token that is in hand only because it is its turn says nothing of what the picture is for.
  if (token && state.clicked === id && !(await mayBeMap(file))) return asPortrait();
  const choices = [button("A new map", asMap), button("One to show", () => show(file))];
  if (token) choices.push(button(`${token.name}’s portrait`, asPortrait));
  askOnCard("What is this picture?", choices);
}

/** @param {(file: File) => void} show Adds a picture, and asks whom to show it to. */
export function watchUploads(show) {
  byId("stage").append(card);
  watchDrops(show);
  addEventListener("paste", (event) => paste(event, show));
  // The sheet is redrawn at any time, so the input that its button opens lives here.
  const picker = el("input", { type: "file", accept: PICTURES });
  byId("side").addEventListener("click", ({ target }) => {
    const token =
      target instanceof Element && target.closest("[data-portrait]")?.getAttribute("data-portrait");
    if (!token) return;
    picker.onchange = () => takeFile(picker, (file) => uploadPortrait(token, file));
    picker.click();
  });
  // With no `accept`, since an iPhone lets nobody choose a file whose ending it does not know.
  const anyFile = el("input", { type: "file", onchange: () => takeFile(anyFile, uploadBundle) });
  addEventListener("click", ({ target }) => {
    if (!(target instanceof Element && target.closest(".add-bundle"))) return;
    target.closest("dialog")?.close();
    anyFile.click();
  });
  whenNew(
    () => [state.view.scene.id],
    () => reportedScene && reportedScene !== state.view.scene.id && dismissReport(),
  );
  whenNew(() => [state.tool, state.view.scene.id], dismissRefusal);
  canvas.addEventListener("pointerup", dismissRefusal);
  whenNew(
    () => [state.progress],
    () => state.progress && advance("Cutting it into tiles…", SENDING + (1 - SENDING) * state.progress.share),
  );
}
