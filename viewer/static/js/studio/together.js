// Reviewing together: this tab presents, follows whoever does, or goes its own way.

import { tellFields } from "../live.js";
import { keep, recall } from "../tab-memory.js";
import { pause } from "./autoplay.js";
import { form, numberOf, onSeek, onUpdate, place, room, seek } from "./place.js";

// Well within the minute after which a presentation lapses.
const RENEW_MS = 15_000;
const stage = () => document.getElementById("stage")?.dataset;
const isPresenting = () => stage() !== undefined && stage().id === place.stage.value;
let following;
let renewed = 0;

function setFollowing(id) {
  following = id;
  keep("following", id ?? null);
  document.body.toggleAttribute("data-following", Boolean(id));
}

export const leave = () => following && setFollowing(undefined);

function catchUp() {
  if (!following) return;
  if (stage()?.id !== following) return leave();
  const { at, line, seat } = stage();
  seek({ number: numberOf(at), line, seat, by: "presenter", gesture: following });
}

function show() {
  renewed = performance.now();
  htmx.trigger(form, "show");
}

onUpdate(() => {
  catchUp();
  // The variation on the screen may just have been shared.
  if (isPresenting() && stage().line !== place.line.value) show();
});

onSeek(({ by }) => {
  if (!["presenter", "server"].includes(by)) leave();
  if (isPresenting()) show();
});

document.addEventListener("presenting", ({ detail }) => {
  place.stage.value = detail.value;
  keep("stage", detail.value);
  show();
  tellFields();
});

room.addEventListener("click", ({ target }) => {
  if (!["follow", "unfollow"].includes(target.id)) return;
  pause();
  setFollowing(target.id === "follow" ? stage().id : undefined);
  catchUp();
  document.getElementById(following ? "unfollow" : "follow").focus();
});

// Timers stall in a hidden tab; the socket's heartbeat does not.
document.addEventListener("heartbeat", () => {
  if (isPresenting() && performance.now() - renewed >= RENEW_MS) show();
});

// Once htmx is ready. A link to the replay as a whole joins a presentation; a link to one move does not.
const namesMove = new URLSearchParams(location.search).has("at");
document.addEventListener("DOMContentLoaded", () => {
  place.stage.value = recall("stage") ?? "";
  if (isPresenting()) show();
  else if (stage() && (!namesMove || recall("following") === stage().id)) {
    setFollowing(stage().id);
    catchUp();
  }
});
