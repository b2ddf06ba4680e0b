// The audit page compares the reader's receipts with the record. A table that cannot be read has neither.
if (document.getElementById("receipt")) import("./comparison.js").then(({ compare }) => compare());
