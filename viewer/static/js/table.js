// What the table page does.
import "./announce.js";
import "./countdown.js";
import "./evidence.js";
import "./explain.js";
import "./focus.js";
import "./glide.js";
import "./live.js";
import "./overheard.js";
import "./play.js";
import "./reading.js";
import "./ready.js";
import "./screen.js";
import "./seats.js";
import "./since.js";
import "./turn-signal.js";
