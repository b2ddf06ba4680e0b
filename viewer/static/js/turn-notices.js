// The dialogs for turning this device's notices on and off, and for reminding someone.
const holder = document.getElementById("dialog");
const part = (id) => document.getElementById(id);

function show(state) {
  for (const element of holder.querySelectorAll("[data-when]")) {
    element.hidden = !element.dataset.when.split(" ").includes(state);
    element.disabled = false;
  }
}

async function subscription() {
  return (await navigator.serviceWorker.getRegistration())?.pushManager.getSubscription();
}

async function stateOf(dialog) {
  if (!isSecureContext) return "insecure";
  if (!("PushManager" in window && "Notification" in window && navigator.serviceWorker)) return "unsupported";
  if (Notification.permission === "denied") return "denied";
  return "isOn" in dialog.dataset && (await subscription()) ? "on" : "off";
}

async function turnOn({ dataset }) {
  // Safari asks only straight after a press, so nothing is awaited before this.
  const permission = await Notification.requestPermission();
  if (permission !== "granted") return show(permission === "denied" ? "denied" : "off");
  await navigator.serviceWorker.register(dataset.worker);
  const { pushManager } = await navigator.serviceWorker.ready;
  // An old one may be for another server's key, or one that its push service has dropped.
  await (await subscription())?.unsubscribe();
  const made = await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: dataset.key });
  const { endpoint, keys } = made.toJSON();
  const form = part("subscribing");
  for (const [name, value] of Object.entries({ endpoint, ...keys })) form.elements[name].value = value;
  form.requestSubmit();
}

holder.addEventListener("htmx:afterSwap", async () => {
  for (const button of holder.querySelectorAll("[data-shares]")) button.hidden = !navigator.share;
  if (part("opting-in")) show(await stateOf(part("opting-in")));
});

holder.addEventListener("click", ({ target }) => {
  // It is rejected when the person thinks better of it.
  if (target.dataset.shares) navigator.share({ text: part(target.dataset.shares).value }).catch(() => {});
  if (target.id === "notices-off") part("unsubscribing").requestSubmit();
  if (target.id !== "notices-on") return;
  target.disabled = true;
  turnOn(part("opting-in")).catch(() => show("failed"));
});

// The page's own word on a failure would lie behind the dialog.
new MutationObserver(() => {
  const words = part("notice").querySelector("p");
  if (!words || !part("opting-in")?.closest("dialog").open) return;
  part("notices-refusal").textContent = words.textContent;
  part("notices-refusal").hidden = false;
  part("notice").replaceChildren();
}).observe(part("notice"), { childList: true });

holder.addEventListener("htmx:afterRequest", async ({ target, detail }) => {
  const isDone = detail.xhr.status === 204;
  if (target.id === "subscribing") show(isDone ? "on" : "refused");
  if (target.id !== "unsubscribing" || !isDone) return;
  show("off");
  await (await subscription())?.unsubscribe();
});
