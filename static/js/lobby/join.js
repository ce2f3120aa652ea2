// The invite follows a #, so only this page can tell the server of it.
import { all, byId, find } from "../core/dom.js";

const ASK_EVERY_MS = 1500;
const form = find("#join", HTMLFormElement);
let timer = 0;

async function lookUp(withdraw = false) {
  clearTimeout(timer);
  for (const field of all("[name=invite]")) field.setAttribute("value", location.hash.slice(1));
  const body = new FormData(form);
  if (withdraw) body.set("withdraw", "");
  const response = await fetch(form.dataset.lookUp ?? "", { method: "POST", body }).catch(() => null);
  const news = await response?.json().catch(() => null);
  if (!news || news.waiting) timer = setTimeout(lookUp, ASK_EVERY_MS);
  if (!news) return;
  const { name, heroes, absent, seated, waiting, declined, error } = news;
  if (seated) return location.replace(seated);
  // Rendered and escaped by the server, as it is for a form that comes back.
  byId("heroes").innerHTML = heroes ?? "";
  byId("absent").innerHTML = absent ?? "";
  byId("return").hidden = !absent;
  const locked = news.locked || error?.code === "forbidden";
  byId("invited").hidden = Boolean(error || locked);
  form.hidden = Boolean(error || waiting || locked);
  byId("locked").hidden = !locked || Boolean(waiting);
  byId("again").hidden = !(error || locked) || Boolean(waiting);
  byId("waiting").hidden = !waiting;
  byId("claimed").textContent = waiting?.name;
  byId("code").textContent = waiting?.code;
  byId("table-name").textContent = locked ? "This table is locked" : error ? "You cannot join" : name;
  byId("problem").textContent = declined
    ? "The GM did not give you that seat."
    : locked
      ? ""
      : error?.message;
  if (name) document.title = `Join ${name} · Battlemat`;
}

byId("retry").onclick = () => lookUp();
byId("withdraw").onclick = () => lookUp(true);
addEventListener("hashchange", () => lookUp());
lookUp();
