// Shows the wanted position of a replay, in the studio or in a frame. It fetches ahead, and keeps what has come.
// The server's half is viewer/http/positions.py.
import "./unchanged.js";

const MOST_KEPT = 80;
/** A held key makes 30 steps a second, so this lead lasts a third of a second. */
const LEAD = 10;
const RUN = 12;
const AT_REST = [1, 2, 3, -1];
const REST_MS = 150;
/** Not every change is announced: a frame has no socket, and a private note wakes none. */
const TRUSTED_MS = 3000;
const FRAME_MS = 16;
const BETWEEN = "<!--then-->";

const keyOf = (query) => `${new URLSearchParams(Object.entries(query).filter(([, value]) => value !== ""))}`;

/** A copy of the position `before`, with the server's swaps made in it. */
function after(before, swaps) {
  const position = before.cloneNode(true);
  const { content } = Object.assign(document.createElement("template"), { innerHTML: swaps });
  for (const region of content.querySelectorAll("[hx-swap-oob]")) {
    region.removeAttribute("hx-swap-oob");
    for (const stub of region.querySelectorAll("[data-kept]"))
      stub.replaceWith(before.getElementById(stub.dataset.kept).cloneNode(true));
    const old = position.getElementById(region.id);
    if (old) old.replaceWith(region);
    else position.append(region);
  }
  return position;
}

/** Gives the answer, or nothing. htmx makes the request, so that the page's own rules for requests hold. */
async function request(source, address, before, keptAs) {
  const has = [...before.querySelectorAll("[data-drawn]")].map((region) => region.dataset.drawn);
  const headers = { "Timeglas-Has": has.join(" "), "Timeglas-Kept": keptAs };
  let answer;
  const take = ({ detail }) => {
    if (detail.xhr.getResponseHeader("Timeglas-Revision") === null) return;
    detail.shouldSwap = false;
    answer = detail.xhr;
  };
  source.addEventListener("htmx:beforeSwap", take);
  await htmx.ajax("GET", address, { source, headers }).catch(() => {});
  source.removeEventListener("htmx:beforeSwap", take);
  return answer;
}

/**
 * `element` has the address in `data-positions` and the page's `data-revision`. It fires "drawing" and "drawn" round each change.
 * `wanted()` gives the query of the position to show, and `number()` its move's number.
 * `queryAt(number)` gives the query for another move, if that may be fetched ahead. They differ only in `field`.
 */
export function stepThrough(element, { wanted, number, queryAt, field }) {
  const aheadSource = document.getElementById("ahead");
  const kept = new Map();
  const shown = { key: keyOf(wanted()), position: document.createElement("template").content, at: 0 };
  let [revision, confirmedAt, lastNumber] = [element.dataset.revision, performance.now(), number()];
  let coming = [];
  let direction, resting, isAsking, isDue, isDoubted;

  function show(key, position) {
    const changed = [...position.children].filter(
      (one) => !one.isEqualNode(shown.position.getElementById(one.id)),
    );
    Object.assign(shown, { key, position });
    if (!changed.length) return;
    element.dispatchEvent(new Event("drawing", { bubbles: true }));
    for (const region of changed) {
      Idiomorph.morph(document.getElementById(region.id), document.importNode(region, true));
      htmx.process(document.getElementById(region.id));
    }
    element.dispatchEvent(new Event("drawn", { bubbles: true }));
    shown.at = performance.now();
  }

  /** All that is kept is of one revision. An answer with none, such as a running game's, is not kept. */
  async function fetchAll(source, queries) {
    const [sentAt, keys] = [performance.now(), queries.map(keyOf)];
    const others = queries.slice(1).map((query) => `&then=${query[field]}`);
    let { position } = shown;
    const address = `${element.dataset.positions}?${keys[0]}${others.join("")}`;
    const answer = await request(source, address, position, kept.get(keys[0]) === position ? revision : "");
    if (!answer) return;
    const theirs = answer.getResponseHeader("Timeglas-Revision");
    if (theirs !== revision) {
      // The other request was sent later, and its answer has overtaken this one.
      if (sentAt < confirmedAt) return { sentAt };
      isDoubted ||= source === aheadSource;
      kept.clear();
    }
    [revision, confirmedAt] = [theirs, Math.max(confirmedAt, sentAt)];
    for (const [index, swaps] of answer.responseText.split(BETWEEN).entries()) {
      position = after(position, swaps);
      if (revision) kept.set(keys[index], position);
    }
    for (const key of [...kept.keys()].slice(0, -MOST_KEPT)) kept.delete(key);
    return { sentAt, position };
  }

  /** One request at a time, always for what is wanted by then. A drag shows what it gets on the way. */
  async function ask(query) {
    [isAsking, isDoubted] = [true, false];
    const answer = await fetchAll(element, [query]);
    const [key, isWanted] = [keyOf(query), keyOf(query) === keyOf(wanted())];
    isAsking = false;
    isDoubted ||= answer && (!answer.position || (shown.at > answer.sentAt && !kept.has(shown.key)));
    const isOnTheWay = shown.at < answer?.sentAt && shown.key !== keyOf(wanted());
    if (answer?.position && (isWanted || isOnTheWay)) show(key, answer.position);
    if (answer || !isWanted) draw();
  }

  const lacking = (offsets) =>
    offsets.map((by) => queryAt(lastNumber + by)).filter((query) => query && !kept.has(keyOf(query)));

  async function fetchAhead(queries) {
    if (!revision || coming.length || !queries.length) return;
    coming = queries.map(keyOf);
    const answer = await fetchAll(aheadSource, queries);
    // After a failure nothing is tried again until someone steps.
    if (answer || coming.includes(keyOf(wanted()))) draw();
    if (!answer) direction = 0;
    coming = [];
  }

  /** Far ahead of someone who steps, and only round about where a jump or a drag has come to rest. */
  function lookAhead() {
    const moved = number() - lastNumber;
    // Several presses may be drawn as one.
    const isStep = Math.abs(moved) <= (Math.sign(moved) === direction ? 3 : 1);
    if (moved) direction = isStep ? Math.sign(moved) : 0;
    lastNumber = number();
    const onward = (count) => lacking(Array.from({ length: count }, (_, index) => (index + 1) * direction));
    if (direction && onward(LEAD).length) fetchAhead(onward(LEAD + RUN).slice(0, RUN));
    clearTimeout(resting);
    resting = setTimeout(() => fetchAhead(lacking(AT_REST)), REST_MS);
  }

  function catchUp() {
    isDue = false;
    const query = wanted();
    const key = keyOf(query);
    const isElsewhere = key !== shown.key;
    if (kept.has(key) && (isElsewhere || !isDoubted)) show(key, kept.get(key));
    lookAhead();
    if (isElsewhere && kept.has(key) && !coming.length)
      isDoubted ||= performance.now() - confirmedAt > TRUSTED_MS;
    if (!isAsking && (isDoubted || (key !== shown.key && !coming.includes(key)))) ask(query);
  }

  /** Keys that come faster than the page can be drawn are all counted first, and then drawn once. */
  function draw() {
    if (isDue) return;
    isDue = true;
    if (!document.hidden && performance.now() - shown.at < FRAME_MS) requestAnimationFrame(catchUp);
    else queueMicrotask(catchUp);
  }

  document.addEventListener("DOMContentLoaded", draw);
  return {
    draw,
    /** For when something may have changed. The server's answer says whether what is kept still holds. */
    drawAfresh() {
      isDoubted = true;
      draw();
    },
  };
}
