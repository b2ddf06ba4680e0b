// Of a browser's tabs at one table, the one that was used last makes the table's sounds.
// A seat's own sounds come from the last used of that seat's tabs.
const channel = new BroadcastChannel(`timeglas:speaker:${location.pathname}`);
const own = { id: Math.random(), seat: location.search, usedAt: 0 };
const others = new Map();

channel.onmessage = ({ data: other }) => {
  if (!others.has(other.id)) channel.postMessage(own);
  others.set(other.id, other);
};

function say(usedAt) {
  own.usedAt = usedAt;
  channel.postMessage(own);
}

export const claim = () => say(Date.now());

export const speaks = (forItsSeat) =>
  ![...others.values()].some(
    (other) => other.usedAt > own.usedAt && (!forItsSeat || other.seat === own.seat),
  );

addEventListener("pagehide", () => say(0));
say(0);
