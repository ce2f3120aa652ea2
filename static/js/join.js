// The invite follows a #, so only this page can tell the server of it.
import { byId, find } from "./dom.js";

const form = find("#join", HTMLFormElement);

async function lookUp() {
  find("[name=invite]", HTMLInputElement).value = location.hash.slice(1);
  const response = await fetch(form.dataset.lookUp ?? "", { method: "POST", body: new FormData(form) });
  const { name, seated, error } = await response.json().catch(() => ({}));
  if (seated) return location.replace(seated);
  byId("invited").hidden = form.hidden = Boolean(error);
  byId("again").hidden = !error;
  byId("table-name").textContent = error ? "You cannot join" : (name ?? "a table");
  byId("problem").textContent = error?.message;
  if (name) document.title = `Join ${name} · Battlemat`;
}

find("#again button", HTMLButtonElement).onclick = lookUp;
addEventListener("hashchange", lookUp);
lookUp();
