// What the replay studio does.
import "./motion.js";
import "./studio/address.js";
import "./studio/autoplay.js";
import "./studio/drawing.js";
import "./studio/editor.js";
import "./studio/engine.js";
import "./studio/in-step.js";
import "./studio/picture.js";
import "./studio/scrubbing.js";
import "./studio/together.js";
import "./studio/updates.js";
import "./studio/what-if.js";
