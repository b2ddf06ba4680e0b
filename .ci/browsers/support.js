// The browsers that Timeglas supports, and what MDN's browser-compat-data says that they lack.
import data from "@mdn/browser-compat-data" with { type: "json" };

/** The oldest of each. Chrome and Firefox ESR are those that were current in December 2024. */
export const OLDEST = {
  safari_ios: "16.7",
  safari: "16.6",
  firefox: "128",
  firefox_android: "128",
  chrome: "131",
  chrome_android: "131",
};

/** The newest edition whose syntax they all read: Safari 16 lacks the `v` flag of 2024's regular expressions. */
export const ECMASCRIPT = 2023;

/** What may be used although some of them lack it, and why. */
const TOLERATED = {
  "api.Document.startViewTransition": "htmx asks for it first",
  "api.Element.contextmenu_event": "the right button is only a short cut",
  "api.Navigator.share": "it is asked for first, and needed only in an iPhone's Home Screen app",
  "api.Notification": "turn-notices.js asks for it first, and says what an iPhone needs",
  "api.ServiceWorkerGlobalScope.notificationclick_event": "a notice still shows",
  "api.ServiceWorkerGlobalScope.pushsubscriptionchange_event": "notices can be turned on again by hand",
  "api.Window.beforeunload_event": "without it, a passed device may reload a page that it was leaving",
  "css.at-rules.page": "the browser's own margins will do",
  "css.properties.accent-color": "only its contrast is not adjusted",
  "css.properties.cursor": "a phone has none",
  "css.properties.field-sizing": "the field scrolls instead of growing",
  "css.properties.overflow-anchor": "it is only ever turned off",
  "css.properties.resize": "the field scrolls",
};
const isTolerated = (path) => Object.keys(TOLERATED).some((one) => `${path}.`.startsWith(`${one}.`));

const compare = (one, other) => one.replace("≤", "").localeCompare(other, "en", { numeric: true });

function holds(statement, version, prefixes) {
  const { version_added: added, version_removed: removed, prefix } = statement;
  if (
    !added ||
    added === "preview" ||
    statement.flags ||
    statement.alternative_name ||
    statement.partial_implementation
  )
    return false;
  if (prefix && !prefixes.includes(prefix)) return false;
  return compare(added, version) <= 0 && !(removed && compare(removed, version) <= 0);
}

const find = (path) =>
  path.split(".").reduce((tree, key) => (Object.hasOwn(tree ?? {}, key) ? tree[key] : undefined), data);

/** The first version of that browser with the feature. */
export const since = (path, browser) => [find(path).__compat.support[browser]].flat().at(-1).version_added;

/** The paths of the features right below that one. */
export const below = (path) =>
  Object.keys(find(path) ?? {}).flatMap((key) => (key === "__compat" ? [] : [`${path}.${key}`]));

export const descriptionOf = (path) => find(path).__compat?.description ?? "";

/**
 * Says which browsers lack the feature at that path of the data; nothing if none does, or the data does not know it.
 * A partial implementation counts as none. `prefixes` are those under which it is written as well.
 */
export function complaint(path, prefixes = []) {
  const support = find(path)?.__compat?.support;
  if (!support || isTolerated(path)) return undefined;
  const lacking = Object.entries(OLDEST).filter(
    ([browser, version]) => ![support[browser]].flat().some((one) => holds(one, version, prefixes)),
  );
  const names = lacking.map(([browser, version]) => `${data.browsers[browser].name} ${version}`);
  return names.length ? `${path} is missing from ${names.join(", ")}.` : undefined;
}

/** For a name that may mean any of several features: a complaint only if each of them is missing. */
export const complaintOfAll = (paths) =>
  paths.every((path) => complaint(path)) ? complaint(paths[0]) : undefined;

/** A map from each name that `nameOf` gives to the paths that have it. */
export function byName(paths, nameOf) {
  const found = new Map();
  for (const path of paths) found.set(nameOf(path), [...(found.get(nameOf(path)) ?? []), path]);
  found.delete(undefined);
  return found;
}
