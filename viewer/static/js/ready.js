// With no other person at the table, gets ready without a second click. By now this page has the commitment.
import "./fields.js";

// htmx has taken charge of the form by the time that the page has loaded.
addEventListener("load", () => {
  const form = document.getElementById("ready");
  const isAsked = location.hash === "#at-once";
  if (isAsked) history.replaceState(history.state, "", location.pathname + location.search);
  if (isAsked || form?.hasAttribute("data-at-once")) form?.requestSubmit();
});
