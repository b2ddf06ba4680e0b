// The dialogs for turning this device's notices on and off, and for reminding someone.
import { canSubscribe, standing, subscribe, unsubscribe } from "./subscription.js";

const holder = document.getElementById("dialog");
const part = (id) => document.getElementById(id);

async function show(coming) {
  const state = await coming.catch(() => "failed");
  for (const element of holder.querySelectorAll("#opting-in [data-when]")) {
    element.hidden = !element.dataset.when.split(" ").includes(state);
    element.disabled = false;
  }
}

async function state() {
  if (!isSecureContext) return "insecure";
  if (!canSubscribe) return "unsupported";
  return Notification.permission === "denied" ? "denied" : standing();
}

async function turnOn() {
  // Safari asks only straight after a press, so nothing is awaited before this.
  const permission = await Notification.requestPermission();
  if (permission !== "granted") return permission === "denied" ? "denied" : "off";
  const answer = await subscribe();
  if (answer.ok) return "on";
  const notice = new DOMParser().parseFromString(await answer.text(), "text/html");
  part("notices-error").textContent = notice.querySelector(".notice p").textContent;
  return "error";
}

holder.addEventListener("htmx:afterSwap", () => {
  for (const button of holder.querySelectorAll("[data-shares]")) button.hidden = !navigator.share;
  if (part("opting-in")) show(state());
});

holder.addEventListener("click", ({ target }) => {
  // It is rejected when the person thinks better of it.
  if (target.dataset.shares) navigator.share({ text: part(target.dataset.shares).value }).catch(() => {});
  if (!target.matches("#notices-on, #notices-off")) return;
  target.disabled = true;
  show(target.id === "notices-on" ? turnOn() : unsubscribe().then(() => "off"));
});
