// The panels' forms. Each post is sent in its turn, again until it is answered, and acts once.
/** @import {Refusal} from "../core/types.js" */
/** @import {Unsent} from "../core/unsent.js" */

import { acted } from "../core/double_click.js";
import { LOOKING_AS, postHeaders, seatQuery } from "../core/server.js";
import { state } from "../core/state.js";
import { drop, keep, newId } from "../core/unsent.js";

const RETRY_MS = 1000;

/** @type {Promise<unknown>} */
let queue = Promise.resolve();

/** Why it was refused, if it was. @param {Unsent} post @returns {Promise<Refusal | null>} */
async function sendUntilAnswered({ id, url = "", fields }) {
  const headers = { ...postHeaders(), "HX-Request": "true", "X-Command-Id": id };
  const sent = { method: "POST", headers, body: new URLSearchParams(fields) };
  for (;;) {
    const response = await fetch(url, { ...sent, signal: AbortSignal.timeout(30_000) }).catch(() => null);
    if (response?.status === 204) return null;
    // Any other answer is a proxy's, or a tunnel's.
    const refusal = JSON.parse(response?.headers.get("HX-Trigger") ?? "{}").refused;
    if (refusal) return refusal;
    if (response?.status === 413) return { code: "too_large", message: "That is too much to send at once." };
    await new Promise((again) => setTimeout(again, RETRY_MS));
  }
}

/** @param {Unsent} post */
function enqueue(post) {
  const answered = queue.then(async () => {
    const refusal = await sendUntilAnswered(post);
    drop(post.id);
    return refusal;
  });
  queue = answered;
  return answered;
}

/** @param {Element} form @param {Refusal | null} refusal @param {{again(): void, about: object}} [offer] How to post it anyway. */
function report(form, refusal, offer) {
  const detail = refusal && { ...refusal, anyway: refusal.anyway && Boolean(offer), ...offer };
  const news = new CustomEvent(refusal ? "refused" : "saved", { bubbles: true, detail });
  (form.isConnected ? form : document.body).dispatchEvent(news);
}

/** The latest post of each form. @type {WeakMap<Element, Unsent>} */
const latest = new WeakMap();

/** @param {HTMLFormElement} form */
const contents = (form) => JSON.stringify([...new FormData(form)]);

/** @param {HTMLFormElement} form @param {string} url @param {string} fields */
async function post(form, url, fields) {
  // Enter both changes a field and submits its form.
  if ("unsent" in form.dataset && latest.get(form)?.fields === fields) return;
  const [item, typed] = [{ id: newId(), url, fields }, contents(form)];
  latest.set(form, item);
  form.dataset.unsent = "";
  keep(item);
  const answered = enqueue(item);
  acted(answered);
  const refusal = await answered;
  if (latest.get(form) === item) delete form.dataset.unsent;
  if (!refusal && "reset" in form.dataset && contents(form) === typed) form.reset();
  const about = Object.fromEntries(new URLSearchParams(fields));
  report(form, refusal, { again: () => post(form, url, `${fields}&anyway=1`), about });
}

export function watchPosts() {
  for (const item of LOOKING_AS || state.link === "past" ? [] : state.unsent)
    if (item.url) enqueue(item).then((refusal) => report(document.body, refusal));
  document.body.addEventListener("htmx:configRequest", (event) => {
    const { detail } = /** @type {CustomEvent} */ (event);
    detail.path += seatQuery();
    const form = detail.elt.closest("form");
    if (detail.verb !== "post" || !form?.closest("[data-panel]") || form.id === "delete-table") return;
    event.preventDefault();
    if (form.reportValidity()) post(form, detail.path, `${new URLSearchParams(detail.formData)}`);
  });
}
