// An ESLint rule for stylesheets. What stands within @supports is left alone.
import { below, byName, complaint, complaintOfAll, descriptionOf } from "./support.js";

const within = (path) => below(path).flatMap((child) => [child, ...within(child)]);
const FUNCTIONS = byName(
  [...within("css.types"), ...within("css.properties")],
  (path) => /^<code>([\w-]+)\(\)<\/code>$/.exec(descriptionOf(path))?.[1],
);

/** The value is read as text, since the parser leaves that of a custom property unread. */
function complaintsOfValue(property, text) {
  const value = text.replace(/"[^"]*"|url\([^)]*\)|--[\w-]+|#\w+/g, " ");
  const all = (pattern) => [...value.matchAll(pattern)].map((match) => match[1]);
  return [
    ...all(/([\w-]+)\(/g).map((name) => FUNCTIONS.has(name) && complaintOfAll(FUNCTIONS.get(name))),
    ...all(/([\w-]+)\(\s*from\b/g).map((name) => complaint(`css.types.color.${name}.relative_syntax`)),
    ...all(/\d([a-z]+)/g).map((unit) => complaint(`css.types.length.${unit}`)),
    ...all(/([a-z][a-z-]*)/g).map((word) => complaint(`css.properties.${property}.${word}`)),
  ];
}

export default {
  create(context) {
    const { sourceCode } = context;
    const isWithin = (node, test) => sourceCode.getAncestors(node).some(test);

    function report(node, ...complaints) {
      if (isWithin(node, (outer) => outer.type === "Atrule" && outer.name === "supports")) return;
      for (const message of new Set(complaints.filter(Boolean))) context.report({ loc: node.loc, message });
    }

    // A browser skips another's prefixed selector or property, as it is meant to.
    const pseudo = (node) =>
      node.name.startsWith("-") || report(node, complaint(`css.selectors.${node.name}`));

    return {
      Atrule: (node) => report(node, complaint(`css.at-rules.${node.name}`)),
      Feature: (node) => report(node, complaint(`css.at-rules.${node.kind}.${node.name}`)),
      FeatureFunction: (node) =>
        report(node, complaint(`css.at-rules.${node.kind}.${node.feature}_queries_for_custom_properties`)),
      PseudoClassSelector: pseudo,
      PseudoElementSelector: pseudo,
      Declaration(node) {
        const { property } = node;
        const beside = [...(sourceCode.getParent(node).children ?? [])].map((other) => other.property);
        const prefixes = ["-webkit-", "-moz-"].filter((prefix) => beside.includes(prefix + property));
        const missing = !property.startsWith("-") && complaint(`css.properties.${property}`, prefixes);
        // The data does not repeat a property's prefix for each of its values.
        if (missing || prefixes.length) report(node, missing);
        else report(node, ...complaintsOfValue(property, sourceCode.getText(node.value)));
      },
      // The data has this only as a note on css.selectors.nesting.
      Rule(node) {
        if (!isWithin(node, (outer) => outer.type === "Rule")) return;
        for (const selector of node.prelude.children)
          if (/^[a-z]/i.test(sourceCode.getText(selector)))
            report(
              selector,
              "Before 17.2, Safari drops a nested selector that starts with an element's name.",
            );
      },
    };
  },
};
