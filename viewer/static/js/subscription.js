// This browser's push subscription. Each visit checks it with the server, and makes a new one if it is gone.
import { keep, recall } from "./storage.js";

export const canSubscribe =
  "PushManager" in window && "Notification" in window && "serviceWorker" in navigator;

// Without the header it would count as a visit, whose cookie could overwrite a newer one.
const ask = (path, form) =>
  fetch(path, {
    headers: { "HX-Request": "true" },
    ...(form && { method: "POST", body: new URLSearchParams(form) }),
  });
const worker = () => navigator.serviceWorker.getRegistration();
const subscription = async () => (await worker())?.pushManager.getSubscription();

/** Gives the server's answer. */
export async function subscribe() {
  await navigator.serviceWorker.register("/service-worker.js");
  const { pushManager } = await navigator.serviceWorker.ready;
  const key = await ask("/notices/key");
  if (!key.ok) return key;
  // An old one may be for another server's key, or one that its push service has dropped.
  await drop();
  const made = await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: await key.text() });
  const { endpoint, keys } = made.toJSON();
  const answer = await ask("/notices", { endpoint, ...keys });
  if (answer.ok) keep("wants-notices", true);
  else await made.unsubscribe();
  return answer;
}

async function drop() {
  const old = await subscription();
  if (!old) return;
  await ask("/notices/off", { endpoint: old.endpoint });
  await old.unsubscribe();
}

export async function unsubscribe() {
  await drop();
  keep("wants-notices", false);
}

/** "on", "off", or "refused" if its push service would not take the last notice. */
export async function standing() {
  const endpoint = (await subscription())?.endpoint;
  if (!endpoint) return "off";
  keep("wants-notices", true);
  const answer = await ask("/notices/check", { endpoint });
  if (!answer.ok) throw new Error(`status ${answer.status}`);
  return answer.text();
}

/** A notice has done its job once its table is in sight. */
async function closeNotices() {
  const [, tag] = /^\/tables\/(\w+)$/.exec(location.pathname) ?? [];
  if (!tag || document.hidden) return;
  for (const notice of (await (await worker())?.getNotifications({ tag })) ?? []) notice.close();
}

async function renew() {
  if ((await standing()) === "off" && recall("wants-notices")) await subscribe();
}

if (canSubscribe && Notification.permission === "granted") {
  // If it fails, the next visit tries again.
  renew().catch(() => {});
  closeNotices();
  for (const name of ["visibilitychange", "moved"]) document.addEventListener(name, closeNotices);
}
