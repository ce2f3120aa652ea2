// The browser's notification that it is this seat's move, for a tab that is out of sight.
import { byId } from "../core/dom.js";
import { LOOKING_AS, staticUrl } from "../core/server.js";
import { isOn, isWatching, state, switchTo } from "../core/state.js";

const offer = byId("offer-to-notify");
// Two tabs of one seat share one notification.
const tag = `move ${document.body.dataset.seat}`;

// Each of the seat's tabs holds a lock of that name while it is in sight, and tells the others as it comes up.
const otherTabs = new BroadcastChannel(tag);
/** @type {(() => void) | undefined} */
let release;

/** What the table waits on this seat for, as `tellOfMove` was last told. */
let move = "";
/** It came while the tab was out of sight, and the tab has not been seen since. */
let unseen = false;
/** Settles once the latest notification is up, with the way to take it down. @type {Promise<(() => unknown) | undefined> | undefined} */
let shown;

/** Why there can be none here, if that is so. */
function obstacle() {
  if (!isSecureContext)
    return "Browsers allow no notifications at a plain http:// address. Use an https:// link, or the chime.";
  if (!("Notification" in window)) return "This browser has no notifications for a web page. Use the chime.";
  const blocked = Notification.permission === "denied";
  return blocked
    ? "This browser blocks notifications from this address. Allow them in its site settings."
    : "";
}

// Permission can be taken away in the browser's own settings.
const isWanted = () => isOn("notify") && !obstacle() && Notification.permission === "granted";

/** @param {string} title @param {NotificationOptions} options */
async function showByWorker(title, options) {
  const worker = await navigator.serviceWorker.register(staticUrl("js/notification_worker.js"));
  const coming = worker.installing ?? worker.waiting;
  while (coming && !worker.active && coming.state !== "redundant")
    await new Promise((changed) => coming.addEventListener("statechange", changed, { once: true }));
  await worker.showNotification(title, { ...options, data: location.href });
  // Each version of the scripts has an address of its own, and so a worker of its own.
  for (const old of await navigator.serviceWorker.getRegistrations())
    if (old.scope !== worker.scope && old.active?.scriptURL.endsWith("/notification_worker.js"))
      old.unregister();
  return async () => {
    for (const each of await worker.getNotifications({ tag })) each.close();
  };
}

/** @param {string} title */
async function show(title) {
  const options = { body: state.view.table.name, tag };
  try {
    const notification = new Notification(title, options);
    notification.onclick = () => {
      window.focus();
      withdraw();
    };
    return () => notification.close();
  } catch {
    // Chrome on Android lets only a service worker notify.
    return showByWorker(title, options).catch((error) => void console.warn(error));
  }
}

function markSight() {
  const seen = !document.hidden && !LOOKING_AS && Boolean(state.view) && !isWatching();
  if (seen === Boolean(release)) return;
  release?.();
  release = undefined;
  if (!seen) return;
  const hidden = new Promise((resolve) => {
    release = () => resolve(null);
  });
  navigator.locks?.request(tag, { mode: "shared" }, () => hidden).catch(console.warn);
  otherTabs.postMessage("seen");
}

async function isSeenElsewhere() {
  const locks = await navigator.locks?.query().catch(() => undefined);
  return Boolean(locks?.held?.some(({ name }) => name === tag));
}

/** In turn, so that one which is slow to come up is not left behind. @param {string} [next] */
function withdraw(next) {
  shown = Promise.resolve(shown).then(async (takeDown) => {
    await takeDown?.();
    if (next && (await isSeenElsewhere())) unseen = false;
    return next && unseen && isWanted() ? show(next) : undefined;
  });
}

/**
 * @param {string} text What is this seat's to do, or "" if nothing is.
 * @param {string} which The same for as long as it is the same move.
 */
export function tellOfMove(text, which) {
  markSight();
  const now = text && !LOOKING_AS && !isWatching() ? which : "";
  if (now === move) return;
  move = now;
  unseen = Boolean(move) && document.hidden;
  if (!move) offer.hidden = true;
  withdraw(unseen ? text : undefined);
}

function showSwitch() {
  const box = document.getElementById("notify");
  if (!(box instanceof HTMLInputElement)) return;
  Object.assign(box, { checked: isWanted(), disabled: Boolean(obstacle()) });
  Object.assign(byId("no-notifications"), { textContent: obstacle(), hidden: !obstacle() });
}

/** Only on a click, which is when browsers let a page ask. @param {boolean} on */
async function choose(on) {
  offer.hidden = true;
  switchTo("notify", on);
  if (on && Notification.permission !== "granted") await Notification.requestPermission();
  showSwitch();
}

function returned() {
  markSight();
  if (document.hidden) return;
  withdraw();
  showSwitch();
  // Offered once, to someone who has just kept the table waiting.
  if (unseen && !obstacle() && localStorage.getItem("notify") === null) {
    switchTo("notify", false);
    offer.hidden = false;
  }
  unseen = false;
}

export function watchNotifications() {
  document.addEventListener("visibilitychange", returned);
  otherTabs.onmessage = () => {
    unseen = false;
    withdraw();
  };
  addEventListener("pagehide", () => withdraw());
  document.body.addEventListener("htmx:afterSwap", showSwitch);
  document.body.addEventListener("click", ({ target }) => {
    if (target instanceof HTMLInputElement && target.id === "notify") choose(target.checked);
    else if (target instanceof HTMLButtonElement && offer.contains(target)) choose(target.value === "yes");
  });
}
