// The page's half of viewer/render/regions.py: says which regions each live part has, and swaps in those that come.
const DIGESTS = 2 ** 36;
// They must fit in a header. Whatever is left unsaid is only sent again.
const MOST_SAID = 400;

const sum = (digests) =>
  digests.reduce((total, digest) => (total + Number.parseInt(digest, 16)) % DIGESTS, 0);

function digestsOf(part) {
  const regions = document.querySelectorAll(
    `[data-live="${part}"][data-drawn], [data-live="${part}"] [data-drawn]`,
  );
  return [...regions].map((region) => region.dataset.drawn);
}

export const parts = () => [
  ...new Set([...document.querySelectorAll("[data-live]")].map((one) => one.dataset.live)),
];

export const stampOf = (part) => sum(digestsOf(part));

/** A query of each part and its digests. The sum of those left unsaid stands for them, so the stamp is right. */
export function has() {
  const said = (digests) =>
    digests.length > MOST_SAID ? [...digests.splice(0, MOST_SAID), sum(digests).toString(16)] : digests;
  return `${new URLSearchParams(parts().map((part) => [part, said(digestsOf(part)).join(" ")]))}`;
}

/** Fires "drawing" on the part's main region before the page changes, and "drawn" after. */
export function swapIn(part, swaps) {
  const main = document.getElementById(part);
  main.dispatchEvent(new Event("drawing", { bubbles: true }));
  htmx.swap(main, swaps, { swapStyle: "none" });
  main.dispatchEvent(new Event("drawn", { bubbles: true }));
}

// A region within one that has changed comes as a stub if the page has it. A morph passes over its copy.
document.addEventListener("htmx:oobBeforeSwap", ({ detail: { fragment } }) => {
  for (const wanted of fragment.querySelectorAll("[data-kept], [data-grows]")) {
    const shown = document.getElementById(wanted.dataset.kept ?? wanted.id);
    if (shown && (wanted.dataset.kept || wanted.dataset.drawn === shown.dataset.drawn))
      wanted.replaceWith(shown.cloneNode(true));
  }
});
