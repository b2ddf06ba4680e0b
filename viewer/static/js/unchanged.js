// A move changes little of a board, and the browser finds the unchanged parts far faster than a morph does.
// Equal markup says nothing about what these hold.
const STATEFUL = "input, select, textarea, option, template";

Idiomorph.defaults.callbacks.beforeNodeMorphed = (shown, wanted) =>
  !shown.isEqualNode(wanted) || Boolean(shown.closest?.(STATEFUL) || shown.querySelector?.(STATEFUL));
