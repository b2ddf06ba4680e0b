// With no other person at the table, gets ready by itself. By now this page has the commitment.
import "./fields.js";
import { live } from "./position.js";

let isSent = false;

function getReady() {
  const form = document.querySelector("#dealing #ready");
  if (form && !isSent) form.requestSubmit();
  isSent = Boolean(form);
}

// htmx has taken charge of the form by then.
document.addEventListener("DOMContentLoaded", () => {
  getReady();
  live.addEventListener("drawn", () => setTimeout(getReady));
});
