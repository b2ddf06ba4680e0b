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

async function renew({ oldSubscription, newSubscription }) {
  const made = newSubscription ?? (await registration.pushManager.subscribe(oldSubscription.options));
  const { endpoint, keys } = made.toJSON();
  await fetch("/notices", { method: "POST", body: new URLSearchParams({ endpoint, ...keys }) });
}

addEventListener("pushsubscriptionchange", (event) => event.waitUntil(renew(event)));
