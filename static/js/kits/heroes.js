// A player with no hero takes one that waits, or makes one.
import { all, byId, el, find } from "../core/dom.js";
import { sendPortrait, watchHeroChoice } from "../core/hero_choice.js";
import { send } from "../core/link.js";
import { postHeaders, tableUrl } from "../core/server.js";
import { state } from "../core/state.js";
import { goTo } from "../hud/header.js";
import { toast } from "../ui/notices.js";

// Before the name of each field that the rules add.
const ASKED = "hero.";
const dialog = el("dialog", { id: "hero-dialog" });
const choice = watchHeroChoice(dialog);

/** With the heroes who wait now. False if they cannot be had. @param {Record<string, string>} typed */
async function fill(typed = {}) {
  const response = await fetch(tableUrl("heroes", typed)).catch(() => null);
  if (!response?.ok) return false;
  // Rendered and escaped by the server, as every panel is.
  dialog.innerHTML = await response.text();
  choice.show();
  return true;
}

const focusChoice = () => all(":checked, [name=hero_name]", dialog)[0]?.focus();

/** @param {HTMLFormElement} form */
async function play(form) {
  const fields = new FormData(form);
  const [hero, name] = [`${fields.get("hero") ?? "new"}`, `${fields.get("hero_name") ?? ""}`];
  const asked = [...fields]
    .filter(([field]) => field.startsWith(ASKED))
    .map(([field, value]) => [field, `${value}`]);
  const choices = Object.fromEntries(asked.map(([field, value]) => [field.slice(ASKED.length), value]));
  const picture = choice.picture();
  const { result, error } = await send(
    hero === "new" ? { type: "make_hero", name, choices } : { type: "claim_token", token: hero },
  );
  if (error) {
    await fill({ hero, hero_name: name, ...Object.fromEntries(asked) });
    dialog.querySelector(".problem")?.replaceChildren(error.message);
    return focusChoice();
  }
  dialog.close();
  byId("mat").focus();
  const id = hero === "new" ? result.id : hero;
  if (state.view.tokens[id]) goTo(id);
  if (!picture) return;
  const problem = await sendPortrait(tableUrl(`tokens/${id}/picture`), picture, postHeaders());
  if (problem) toast(`${problem} You can add a picture on your hero’s sheet.`);
}

export function prepare() {
  dialog.setAttribute("aria-labelledby", "heroes-title");
  document.body.append(dialog);
  dialog.addEventListener("submit", async (event) => {
    const form = event.target;
    if (!(form instanceof HTMLFormElement) || form.method === "dialog") return;
    event.preventDefault();
    if (form.ariaBusy) return;
    form.ariaBusy = "true";
    await play(form);
    form.ariaBusy = null;
  });
}

export async function choose() {
  if (!(await fill())) return toast("The connection is down.");
  find("#dialog", HTMLDialogElement).close();
  if (!dialog.open) dialog.showModal();
  focusChoice();
}
