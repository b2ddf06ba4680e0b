// What every page does.
import "./copy.js";
import "./current-url.js";
import "./dialogs.js";
import "./drafts.js";
import "./fields.js";
import "./menus.js";
import "./notices.js";
