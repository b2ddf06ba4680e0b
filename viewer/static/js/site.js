// What every page does.
import "./banner.js";
import "./copy.js";
import "./current-url.js";
import "./dialogs.js";
import "./drafts.js";
import "./fields.js";
import "./identity.js";
import "./live.js";
import "./menus.js";
import "./notices.js";
import "./private-link.js";
import "./second-tap.js";
import "./transfers.js";
import "./turn-notices.js";
import "./unchanged.js";
import "./zone.js";

document.documentElement.toggleAttribute(
  "data-installed",
  Boolean(navigator.standalone) || matchMedia("(display-mode: standalone)").matches,
);

// By now htmx has taken charge of the page's forms and buttons: see site.css.
document.addEventListener("DOMContentLoaded", () =>
  document.documentElement.toggleAttribute("data-ready", true),
);
