// Shows turn notices, and opens their table. It handles no request, so it can cache no page.
addEventListener("install", () => skipWaiting());

addEventListener("push", (event) => {
  const { title, body, url, tag } = event.data.json();
  const icon = "/static/icons/app-192.png";
  event.waitUntil(registration.showNotification(title, { body, tag, icon, renotify: true, data: url }));
});

async function openTable(address) {
  const wanted = new URL(address, location);
  const tabs = await clients.matchAll({ type: "window", includeUncontrolled: true });
  const atTable = tabs.filter((tab) => new URL(tab.url).pathname === wanted.pathname);
  // A device that is passed round has no seat in its address.
  const tab = atTable.find(({ url }) => [wanted.search, ""].includes(new URL(url).search));
  return tab ? tab.focus() : clients.openWindow(wanted.href);
}

addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(openTable(event.notification.data));
});

// Browsers differ in which of the two subscriptions they give, and may give neither.
async function renew({ oldSubscription, newSubscription }) {
  const post = (path, form) => fetch(path, { method: "POST", body: new URLSearchParams(form) });
  const applicationServerKey = await (
    await fetch("/notices/key", { headers: { "HX-Request": "true" } })
  ).text();
  const made =
    newSubscription ??
    (await registration.pushManager.subscribe({ userVisibleOnly: true, applicationServerKey }));
  const { endpoint, keys } = made.toJSON();
  if (oldSubscription) await post("/notices/off", { endpoint: oldSubscription.endpoint });
  await post("/notices", { endpoint, ...keys });
}

addEventListener("pushsubscriptionchange", (event) => event.waitUntil(renew(event)));
