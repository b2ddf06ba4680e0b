// A page's socket. It comes back by itself, also after going silent, and until it does the page polls.
import { heardTime } from "./server-time.js";

const SILENCE_MS = 10_000;
const LONGEST_WAIT_MS = 4000;
const POLL_MS = 2000;
const CONNECTIONS = 6;

const inflated = (bytes) =>
  new Response(new Response(bytes).body.pipeThrough(new DecompressionStream("deflate"))).text();

/** If a router forgot the socket, it forgot the browser's idle connections too. Each must fail once to be dropped. */
function useUpDeadConnections() {
  for (let number = 0; number < CONNECTIONS; number++)
    fetch(`/healthz?${number}`, { signal: AbortSignal.timeout(POLL_MS) }).catch(() => {});
}

/**
 * Calls onHeartbeat(message) at each heartbeat, onUpdate(text) with each update,
 * onState(isConnected) when that changes, and poll() every two seconds while there is no connection.
 */
export function follow(address, { onHeartbeat, onUpdate, onState, poll }) {
  let socket, timer, connected;
  let wait = 250;
  let updates = Promise.resolve();

  function become(state) {
    const was = connected;
    connected = state;
    if (state === was) return;
    onState(state);
    if (!state) poll();
  }

  function after(ms, action) {
    clearTimeout(timer);
    timer = setTimeout(action, ms);
  }

  function hangUp() {
    if (!socket) return;
    socket.onmessage = socket.onclose = null;
    socket.close();
  }

  function lost() {
    hangUp();
    become(false);
    after(wait, connect);
    wait = Math.min(wait * 2, LONGEST_WAIT_MS);
  }

  function silent() {
    if (connected) useUpDeadConnections();
    lost();
  }

  function hear({ data }) {
    wait = 250;
    after(SILENCE_MS, silent);
    become(true);
    if (typeof data === "string") {
      const message = JSON.parse(data);
      heardTime(message.now);
      onHeartbeat(message);
    } else {
      const text = inflated(data);
      updates = updates.then(async () => onUpdate(await text)).catch(reportError);
    }
  }

  function connect() {
    hangUp();
    if (connected) onState(false);
    connected &&= false;
    // Behind a proxy the server does not know the scheme and host that the browser uses.
    const { pathname, search } = new URL(address, location);
    socket = new WebSocket(`${location.origin.replace("http", "ws")}${pathname}${search}`);
    // Safari reads a blob as it would load a file, which fails once the page is being left.
    socket.binaryType = "arraybuffer";
    socket.onclose = lost;
    socket.onmessage = hear;
    after(SILENCE_MS, silent);
  }

  const send = (text) => connected && socket.readyState === WebSocket.OPEN && socket.send(text);

  const hurry = () => connected === false && connect();
  addEventListener("online", hurry);
  addEventListener("pageshow", ({ persisted }) => persisted && connect());
  document.addEventListener("visibilitychange", hurry);
  setInterval(() => connected || poll(), POLL_MS);
  connect();
  return { send, reopen: connect };
}
