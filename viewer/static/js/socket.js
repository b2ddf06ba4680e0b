// A table's socket, which says only that something has changed. It comes back by itself, also after going silent.
import { heardTime } from "./server-time.js";

const SILENCE_MS = 10_000;
const LONGEST_WAIT_MS = 4000;

/** Calls onPulse(pulse) at each change and heartbeat, and onState(isConnected) when that changes. */
export function follow(address, { onPulse, onState }) {
  // Behind a proxy the server does not know the scheme and host that the browser uses.
  const { pathname, search } = new URL(address, location);
  let socket, timer, connected;
  let wait = 250;

  function become(state) {
    if (state !== connected) onState(state);
    connected = state;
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

  function connect() {
    hangUp();
    socket = new WebSocket(`${location.origin.replace("http", "ws")}${pathname}${search}`);
    socket.onclose = lost;
    socket.onmessage = ({ data }) => {
      const { pulse, now } = JSON.parse(data);
      heardTime(now);
      wait = 250;
      after(SILENCE_MS, lost);
      become(true);
      onPulse(pulse);
    };
    after(SILENCE_MS, lost);
  }

  const hurry = () => connected === false && connect();
  addEventListener("online", hurry);
  addEventListener("pageshow", ({ persisted }) => persisted && connect());
  document.addEventListener("visibilitychange", hurry);
  connect();
}
