// News of the server's tunnel, for a GM: a sign on Invite, whose dialog keeps up, and a toast for each change.
import { byId, el } from "../core/dom.js";
import { isGM, state, whenNew } from "../core/state.js";
import { toast } from "../ui/notices.js";

/** A server that has restarted does not know that it had a tunnel, so this tab remembers. */
const WAS_SHARED = "was shared";
const SIGNS = {
  starting: ["Starting", "The shared link is being made."],
  up: ["Shared", "The shared link is ready, under Invite."],
  troubled: ["Faltering", "The shared link is having trouble. Invite says why."],
  failed: ["Not shared", "The table is not shared on the internet. Invite says why."],
  lost: ["Link lost", "The table is not shared on the internet any more. Invite says why."],
};
const sign = el("small", { ariaHidden: "true" });
/** @type {keyof SIGNS | "off" | undefined} */
let condition;

const shown = () => document.querySelector("#dialog[open] #tunnel");

function refresh() {
  const section = shown();
  if (Number(section?.getAttribute("data-stamp")) < (state.tunnel?.stamp ?? 0))
    section?.dispatchEvent(new Event("outdated"));
  section?.querySelector("#restarted")?.toggleAttribute("hidden", condition !== "lost");
}

/** @returns {keyof SIGNS | "off"} */
function conditionNow() {
  const was = sessionStorage.getItem(WAS_SHARED);
  if (!isGM()) return "off";
  if (!state.tunnel) return was ? "lost" : "off";
  const { phase, troubled } = state.tunnel;
  if (phase === "failed") return was ? "lost" : "failed";
  if (phase === "off") return "off";
  if (troubled) return "troubled";
  return phase === "up" ? "up" : "starting";
}

function show() {
  const [before, invite] = [condition, document.getElementById("invite")];
  condition = conditionNow();
  if (state.tunnel?.phase === "up") sessionStorage.setItem(WAS_SHARED, "yes");
  if (state.tunnel?.phase === "off") sessionStorage.removeItem(WAS_SHARED);
  if (!invite || condition === before) return;
  const [word, sentence] = condition === "off" ? ["", ""] : SIGNS[condition];
  Object.assign(sign, { textContent: word, className: condition });
  invite.title = sentence;
  if (word) invite.append(sign);
  else sign.remove();
  // What the page opened with is no news.
  if (before && word && condition !== "starting" && !shown()) toast(sentence);
}

export function prepare() {
  // The news may overtake the answer to the press that caused it.
  byId("dialog").addEventListener("htmx:afterSettle", refresh);
  // A server that has restarted has lost its tunnel, and could not say so.
  whenNew(
    () => [state.link],
    () => state.link === "up" && shown()?.dispatchEvent(new Event("outdated")),
  );
  whenNew(
    () => [state.tunnel, state.link],
    () => {
      if (state.link === "up") show();
      refresh();
    },
  );
}
