// The server's clock. A delay can only make a reading look early, so the latest of the recent ones is the best.
const offsets = [];

export function heardTime(now) {
  offsets.push(now - performance.now());
  if (offsets.length > 8) offsets.shift();
}

export function serverNow() {
  return offsets.length ? performance.now() + Math.max(...offsets) : Date.now();
}
