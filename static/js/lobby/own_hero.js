// Joining with a picture: the seat and the hero come first, and the picture is then sent as theirs.
import { all, byId, find } from "../core/dom.js";
import { sendPortrait, watchHeroChoice } from "../core/hero_choice.js";

const form = find("#join", HTMLFormElement);
const choice = watchHeroChoice(form);
const DOWN = "The server did not answer. Try again.";

/** The form has come back, with a refusal or a question. @param {Document} page */
function showAgain(page) {
  const again = page.querySelector("#join");
  if (again) form.replaceChildren(...again.childNodes);
  byId("problem").textContent = page.querySelector("#problem, main p")?.textContent ?? DOWN;
  choice.show();
  all("[autofocus]", form)[0]?.focus();
}

/** @param {URL} screen @param {File} picture @returns {Promise<string>} What went wrong, if anything. */
async function addPicture(screen, picture) {
  /** @param {string} route */
  const url = (route) => `${screen.pathname}/${route}${screen.search}`;
  const view = await fetch(url("view")).then(
    (response) => response.json(),
    () => null,
  );
  const own = Object.entries(view?.tokens ?? {}).find(
    ([, token]) => token.owner === view.you.seat && !token.everyone,
  );
  const headers = { "X-CSRFToken": find("[name=csrfmiddlewaretoken]", HTMLInputElement).value };
  return own ? sendPortrait(url(`tokens/${own[0]}/picture`), picture, headers) : "The picture was not sent.";
}

/** @param {FormData} body @param {File} picture */
async function join(body, picture) {
  const response = await fetch(form.action, { method: "POST", body }).catch(() => null);
  if (!response?.redirected)
    return showAgain(new DOMParser().parseFromString((await response?.text()) ?? "", "text/html"));
  const problem = await addPicture(new URL(response.url), picture);
  if (!problem) return location.assign(response.url);
  const card = byId("no-picture");
  [form.hidden, card.hidden] = [true, false];
  byId("problem").textContent = "";
  find(".problem", HTMLElement, card).textContent = problem;
  Object.assign(find("a", HTMLAnchorElement, card), { href: response.url }).focus();
}

form.addEventListener("submit", async (event) => {
  const [picture, button] = [choice.picture(), event.submitter];
  const pressed = button?.getAttribute("name");
  if (!picture || pressed === "claim") return;
  event.preventDefault();
  if (form.ariaBusy) return;
  const body = new FormData(form);
  if (pressed) body.set(pressed, "");
  const label = button?.textContent ?? "";
  form.ariaBusy = "true";
  button?.replaceChildren("Joining…");
  await join(body, picture).finally(() => {
    form.ariaBusy = null;
    button?.replaceChildren(label);
  });
});
