// A service worker, for browsers that let nothing else notify. It handles no request.

// The page's types have no service worker.
const { clients } = /** @type {any} */ (self);

/** @param {string} address */
async function bringUp(address) {
  /** @type {{url: string, focus(): Promise<unknown>}[]} */
  const tabs = await clients.matchAll({ type: "window", includeUncontrolled: true });
  const { pathname } = new URL(address);
  const tab =
    tabs.find(({ url }) => url === address) ?? tabs.find(({ url }) => new URL(url).pathname === pathname);
  await (tab ? tab.focus() : clients.openWindow(address));
}

self.addEventListener("notificationclick", (/** @type {any} */ event) => {
  event.notification.close();
  event.waitUntil(bringUp(event.notification.data));
});
