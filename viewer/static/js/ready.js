// Against bots alone, gets ready without a second click. By now this page has the commitment, and has made its nonce.
import "./fields.js";

// htmx has taken charge of the form by the time that the page has loaded.
addEventListener("load", () => {
  if (location.hash !== "#at-once") return;
  history.replaceState(history.state, "", location.pathname + location.search);
  document.getElementById("ready")?.requestSubmit();
});
