// What the table page does.
import "./announce.js";
import "./countdown.js";
import "./focus.js";
import "./glide.js";
import "./live.js";
import "./play.js";
import "./turn-signal.js";
