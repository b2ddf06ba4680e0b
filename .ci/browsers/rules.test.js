// The check must refuse what is too new, or it proves nothing.
import assert from "node:assert/strict";
import test from "node:test";
import { ESLint } from "eslint";
import config from "./eslint.config.js";
import { OLDEST, since } from "./support.js";

const eslint = new ESLint({ overrideConfigFile: true, overrideConfig: config });

async function complaints(kind, code) {
  const [{ messages }] = await eslint.lintText(code, { filePath: `sample.${kind}` });
  return messages.map(({ message }) => message).join("\n");
}

const REFUSED = [
  ["css", "a { color: light-dark(red, blue); }", /light-dark is missing from Safari on iOS 16.7/],
  ["css", ":root { --ink: light-dark(red, blue); }", /light-dark/],
  ["css", ".card { p { top: 0; } }", /nested selector/],
  ["css", ".card { & b, li:hover > & { top: 0; } }", /nested selector/],
  ["css", ".card { @media print { p { top: 0; } } }", /nested selector/],
  ["css", "a { user-select: none; }", /user-select/],
  ["css", "a { print-color-adjust: exact; }", /Chrome 131/],
  ["css", "a { text-wrap: balance; }", /text-wrap/],
  ["css", "a { justify-self: anchor-center; }", /anchor-center/],
  ["css", "a { width: 2cap; }", /cap/],
  ["css", "a { color: rgb(from red r g b); }", /relative_syntax/],
  ["css", "a:popover-open { top: 0; }", /popover-open/],
  ["css", "@starting-style { a { top: 0; } }", /starting-style/],
  ["css", "@media (scripting: none) { a { top: 0; } }", /scripting/],
  ["css", "@container style(--a: 1) { a { top: 0; } }", /style_queries/],
  ["js", "Promise.withResolvers();", /withResolvers is missing from Safari on iOS 16.7/],
  ["js", "Object.groupBy([], String);", /groupBy/],
  ["js", "URL.canParse('');", /canParse/],
  ["js", "document.body.checkVisibility();", /checkVisibility/],
  ["js", "document.body.popover = 'auto';", /popover/],
  ["js", "new Set().union(new Set());", /union/],
  ["js", "new Map().values().filter(Boolean);", /Iterator.filter/],
  ["js", "navigator.vibrate(1);", /vibrate/],
  ["js", "requestIdleCallback(() => {});", /requestIdleCallback/],
  ["js", "addEventListener('scrollend', () => {});", /scrollend/],
  ["js", "crypto.subtle.verify('Ed25519');", /ed25519/],
  ["js", "/a/v;", /Invalid regular expression flag/],
  ["html", "<style>a { color: light-dark(red, blue); }</style>", /light-dark/],
  ["html", "<script>Promise.withResolvers();</script>", /withResolvers/],
  ["html", "<p {% if a > 1 %}hidden{% endif %} popover>", /popover/],
  ["html", '<details name="one">', /details.name/],
];
const ALLOWED = [
  ["css", ".card { & p, > b, :is(li) > & { color: color-mix(in srgb, red, blue); height: 1dvh; } }"],
  ["css", "a { -webkit-user-select: none; user-select: none; }"],
  ["css", "@supports (text-wrap: balance) { a { text-wrap: balance; } }"],
  ["js", "[].findLast(Boolean); Object.values({}).filter(Boolean); CSS.escape('');"],
  ["js", "navigator.vibrate?.(1); if (document.startViewTransition) document.startViewTransition();"],
  ["html", "<dialog inert><style>{{ styles }}</style></dialog>"],
];

for (const [kind, code, cause] of REFUSED)
  test(`refuses ${code}`, async () => assert.match(await complaints(kind, code), cause));

for (const [kind, code] of ALLOWED)
  test(`allows ${code}`, async () => assert.equal(await complaints(kind, code), ""));

test("the features that too-old.css asks for came with the oldest Firefox and Chrome", () => {
  assert.equal(since("css.types.color.rgb.relative_syntax", "firefox"), OLDEST.firefox);
  assert.equal(since("css.selectors.details-content", "chrome"), OLDEST.chrome);
});
