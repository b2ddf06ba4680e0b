// While someone has scrolled back in the log or the chat, new lines do not move those that are being read.
import { live } from "./position.js";

const topOf = (line, list) => line.getBoundingClientRect().top - list.getBoundingClientRect().top;

for (const list of document.querySelectorAll("#log-lines, #chat-lines")) {
  let reading;
  live.addEventListener("drawing", () => {
    const line = list.scrollTop && [...list.querySelectorAll("li")].find((one) => topOf(one, list) >= 0);
    reading = line && { id: line.id, top: topOf(line, list) };
  });
  live.addEventListener("drawn", () => {
    const line = reading && document.getElementById(reading.id);
    if (line) list.scrollTop += topOf(line, list) - reading.top;
  });
}
