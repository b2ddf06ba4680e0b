// What has been typed and not yet saved. Each position has its own, which outlast scrubbing, updates and a reload.
import { keep, recall } from "../tab-memory.js";
import { numberOf, place, rowOf } from "./place.js";

/** `slot` tells one position's drafts apart: it is the note that was being edited when the draft began. */
export const BLANK = {
  slot: "",
  note: "",
  begun_from: "",
  key: "",
  text: "",
  mark: "",
  shapes: "",
  question: false,
};

/** Newest last. One position can have several: a new note, and edits of old ones. */
let drafts = (recall("drafts") ?? []).map((draft) => ({ ...BLANK, line: "", slot: draft.note, ...draft }));

const isSame = (one, other) => one.at === other.at && one.line === other.line && one.slot === other.slot;
const isHere = ({ at, line }) => at === place.at.value && line === place.line.value;

export const isBlank = (draft) => !(draft.note || draft.text || draft.mark || draft.shapes || draft.question);
export const draftHere = () => drafts.findLast(isHere);
export const draftLike = (other) => drafts.find((draft) => isSame(draft, other));

export function store(draft, isKept = !isBlank(draft)) {
  drafts = [...drafts.filter((other) => !isSame(other, draft)), ...(isKept ? [draft] : [])];
  keep("drafts", drafts);
}

/** A draft on a variation that is gone moves to where that began. */
export function rescue(line) {
  for (const draft of drafts.filter((each) => each.line === line)) {
    const there = draftLike({ ...draft, line: "" });
    const text = [there?.text, draft.text].filter(Boolean).join("\n\n");
    store(draft, false);
    store({ ...draft, line: "", text, private: draft.private || Boolean(there?.private) });
  }
}

function linkTo({ at, line }) {
  const number = line ? (rowOf(line)?.querySelector(".move-number").textContent ?? "?") : numberOf(at);
  const href = `?at=${at}${line && `&line=${line}`}`;
  return Object.assign(document.createElement("a"), { href, textContent: line ? `↳${number}` : number });
}

export function listOthers() {
  const others = drafts.filter((draft) => !isHere(draft)).sort((one, other) => one.at - other.at);
  const links = new Map(others.map(linkTo).map((link) => [link.href, link]));
  const list = document.getElementById("drafts");
  list.hidden = !links.size;
  list.lastElementChild.replaceChildren(...[...links.values()].flatMap((link) => [link, " "]));
}
