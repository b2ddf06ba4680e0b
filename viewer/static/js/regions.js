// The page's half of viewer/render/regions.py: says which regions it has, and swaps in those that come.
const DIGESTS = 2 ** 36;
// They must fit in a header. Whatever is left unsaid is only sent again.
const MOST_SAID = 400;

const digests = () => [...document.querySelectorAll("[data-drawn]")].map((region) => region.dataset.drawn);

export const stamp = () =>
  digests().reduce((sum, digest) => (sum + Number.parseInt(digest, 16)) % DIGESTS, 0);

/** Fires "drawing" on `element` before the page changes, and "drawn" after. */
export function swapIn(element, swaps) {
  element.dispatchEvent(new Event("drawing", { bubbles: true }));
  htmx.swap(element, swaps, { swapStyle: "none" });
  element.dispatchEvent(new Event("drawn", { bubbles: true }));
}

/**
 * Has the requests that `asks` accepts answered with regions.
 * If the page changes while one is on its way, its answer no longer fits, and `onOvertaken` is called instead.
 */
export function askForRegions(element, asks, onOvertaken = () => {}) {
  const askedAt = new WeakMap();
  document.addEventListener("htmx:configRequest", ({ detail }) => {
    if (!asks(detail)) return;
    detail.headers["Timeglas-Has"] = digests().slice(0, MOST_SAID).join(" ");
    askedAt.set(detail.headers, stamp());
  });
  document.addEventListener("htmx:beforeSwap", ({ detail }) => {
    const [before, after] = [
      askedAt.get(detail.requestConfig.headers),
      detail.xhr.getResponseHeader("Timeglas-Stamp"),
    ];
    if (before === undefined || after === null) return;
    detail.shouldSwap = false;
    if (before === stamp()) swapIn(element, detail.serverResponse);
    else if (Number(after) !== stamp()) onOvertaken();
  });
}

// A region within one that has changed comes as a stub if the page has it. A morph passes over its copy.
document.addEventListener("htmx:oobBeforeSwap", ({ detail: { fragment } }) => {
  for (const wanted of fragment.querySelectorAll("[data-kept], [data-grows]")) {
    const shown = document.getElementById(wanted.dataset.kept ?? wanted.id);
    if (shown && (wanted.dataset.kept || wanted.dataset.drawn === shown.dataset.drawn))
      wanted.replaceWith(shown.cloneNode(true));
  }
});
