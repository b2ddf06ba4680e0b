// What the table page does.
import "./announce.js";
import "./countdown.js";
import "./evidence.js";
import "./explain.js";
import "./focus.js";
import "./lost-answer.js";
import "./motion.js";
import "./overheard.js";
import "./play.js";
import "./reading.js";
import "./ready.js";
import "./reveal.js";
import "./screen.js";
import "./seats.js";
import "./since.js";
import "./sound.js";
import "./turn-signal.js";
