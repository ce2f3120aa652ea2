// A home page that is left open keeps up with which tables are waiting.
const EVERY_MS = 30_000;

async function refresh() {
  const response = await fetch("/").catch(() => null);
  if (!response?.ok) return;
  const fresh = new DOMParser().parseFromString(await response.text(), "text/html");
  document.title = fresh.title;
  for (const id of ["waiting", "tables"]) {
    const [old, now] = [document, fresh].map((page) => page.getElementById(id));
    if (now && old?.innerHTML !== now.innerHTML) old?.replaceWith(now);
  }
}

setInterval(refresh, EVERY_MS);
document.addEventListener("visibilitychange", () => document.hidden || refresh());
