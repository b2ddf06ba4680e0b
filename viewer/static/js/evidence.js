// What the table page keeps as evidence: a receipt for each position, compared with the record at the end.
import { compare } from "./comparison.js";
import { onEveryPosition } from "./position.js";
import { keepReceipt } from "./receipts.js";
import "./saving.js";

onEveryPosition(() => {
  keepReceipt();
  compare();
});
