// What the audit page does: it searches the log, and compares the reader's receipts with the record.
const search = document.getElementById("search");

function searchable(step) {
  const texts = [...step.querySelectorAll("[data-searched]")].map((part) => part.textContent);
  const hashes = [...step.querySelectorAll("[data-hash]")].map((part) => part.textContent);
  return { step, text: texts.join(" ").toLowerCase(), hashes };
}

function matches({ step, text, hashes }, words) {
  const number = words.length === 1 && /^#?\d+$/.test(words[0]) && Number(words[0].replace("#", ""));
  if (number) return Number(step.dataset.first) <= number && number <= Number(step.dataset.last);
  const isHash = (word) => word.length >= 8 && hashes.some((hash) => hash.startsWith(word));
  return words.every((word) => text.includes(word) || isHash(word));
}

// A table that cannot be read at all has neither a log nor receipts.
if (search) {
  const steps = [...document.querySelectorAll("#steps > li")].map(searchable);
  const filter = () => {
    const typed = search.value.toLowerCase().split(/\s+/).filter(Boolean);
    // "Ann bids" means those lines, not every one in which both words occur.
    const phrase = typed.join(" ");
    const words = steps.some(({ text }) => text.includes(phrase)) ? [phrase] : typed;
    for (const each of steps) each.step.hidden = !matches(each, words);
    document.getElementById("no-match").hidden = steps.some(({ step }) => !step.hidden);
  };
  search.addEventListener("input", filter);
  filter();
  import("./comparison.js").then(({ compare }) => compare());
}
