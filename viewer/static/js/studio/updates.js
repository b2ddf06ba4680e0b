// When the table changes, fetches the position again for its notes and cards.
import { reload } from "../live.js";
import { drawAfresh, easel, onUpdate } from "./place.js";

easel.addEventListener("htmx:afterRequest", ({ target, detail: { xhr } }) => {
  if (target !== easel) return;
  // The seat was given a new link, or the table is gone: the whole page knows what to say.
  if ([403, 404].includes(xhr.status)) reload();
  // While this shows, the page asks again at every heartbeat.
  document.getElementById("offline").hidden = xhr.status === 200;
});

onUpdate(drawAfresh);
document.addEventListener("polled", drawAfresh);
