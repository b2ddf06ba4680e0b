// A question that is answered on the board, with no server. Its data comes from viewer/library/report/quiz.py.
import { holding, onPress } from "./picks.js";

export async function unpack(packed) {
  const bytes = Uint8Array.from(atob(packed), (one) => one.charCodeAt(0));
  const inflated = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  const [table, data] = (await new Response(inflated).text()).split("\n");
  const tags = JSON.parse(table);
  return JSON.parse(data, (_key, value) => value?.tags?.map((number) => tags[number]).join("<") ?? value);
}

/** Makes the stop's board take moves. Gives a function that puts the stop back as it was. */
export function ask(stop, { boards, verdicts, sums }) {
  const picture = stop.querySelector(".stop-board");
  const status = stop.querySelector(".quiz-verdict");
  const board = Object.assign(document.createElement("div"), { className: "stop-board quiz-board" });
  const invitation = status.dataset.invitation;
  picture.replaceWith(board);
  const hold = holding(board);

  function say(text, style = "") {
    status.textContent = text;
    status.className = `quiz-verdict notice ${style}`;
  }

  function show(picks) {
    const focused = board.contains(document.activeElement) && document.activeElement.id;
    board.innerHTML = boards[picks];
    hold();
    if (focused) (document.getElementById(focused) ?? board.querySelector("[data-focus]"))?.focus();
  }

  function toggle(control) {
    control.setAttribute("aria-pressed", control.getAttribute("aria-pressed") !== "true");
    const on = [...board.querySelectorAll('[data-toggle][aria-pressed="true"]')];
    const sum =
      sums[
        on
          .map(({ dataset }) => dataset.toggle.replace(/-\d+$/, ""))
          .sort()
          .join(" ")
      ];
    for (const id of new Set(Object.values(sums).map(({ button }) => button))) {
      const button = document.getElementById(id);
      button.setAttribute("aria-disabled", id !== sum?.button);
      button.dataset.move = id === sum?.button ? sum.move : "";
    }
    say(sum?.says ?? (on.length ? status.dataset.illegal : invitation));
  }

  onPress(board, (control) => {
    const { dataset } = control;
    const verdict = verdicts[dataset.move];
    say(invitation);
    if ("toggle" in dataset) toggle(control);
    else if ("hold" in dataset) hold(dataset.hold);
    else if ("pick" in dataset) show(dataset.pick);
    else if (verdict) {
      say(verdict.says, verdict.right ? "good" : "bad");
      if (!verdict.right) show("");
    }
  });

  show("");
  say(invitation);
  return () => {
    board.replaceWith(picture);
    say("");
  };
}
