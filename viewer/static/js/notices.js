// Shows why a request failed. Requests that a page makes by itself (data-quiet) fail without a word.
const notice = document.getElementById("notice");
const isQuiet = (detail) => detail.requestConfig.elt.matches("[data-quiet]");

function sayUnreachable({ detail }) {
  if (!isQuiet(detail))
    notice.replaceChildren(document.getElementById("unreachable").content.cloneNode(true));
}

document.addEventListener("htmx:sendError", sayUnreachable);
document.addEventListener("htmx:timeout", sayUnreachable);

document.addEventListener("htmx:beforeSwap", (event) => {
  const { detail } = event;
  if (detail.xhr.status < 400) return;
  // An error without a notice of ours is a proxy's own page.
  const isOurs = detail.xhr.getResponseHeader("HX-Retarget") === "#notice";
  detail.shouldSwap = isOurs && !isQuiet(detail);
  if (!isOurs) sayUnreachable(event);
});

document.addEventListener("htmx:beforeRequest", ({ detail }) => {
  if (!isQuiet(detail)) notice.replaceChildren();
});

notice.addEventListener("click", ({ target }) => {
  if (target.closest("[data-dismiss]")) notice.replaceChildren();
});
