// An ESLint rule for scripts. Their syntax is checked by the parser, which is given ECMASCRIPT.
import { below, byName, complaint, complaintOfAll } from "./support.js";

const OBJECTS = [...below("api"), ...below("javascript.builtins")];
const lastOf = (path) =>
  path
    .split(".")
    .at(-1)
    .replace(/_static$/, "");
const GLOBALS = byName([...OBJECTS, ...below("api.Window")], lastOf);
const MEMBERS = byName(OBJECTS.flatMap(below), lastOf);
const OF_ELEMENTS = /^api\.(HTML(Button|Details|Dialog|Input|Select)?|SVG)?Element\./;
const INSTANCES = ["crypto", "document", "history", "navigator", "performance", "screen", "window"];
const ITERATORS = ["entries", "keys", "matchAll", "values"];

const complaintOf = (index, name) => index.has(name) && complaintOfAll(index.get(name));

/** Such as Object.groupBy, URL.canParse and navigator.vibrate. */
function ofNamedObject(object, name) {
  if (INSTANCES.includes(object))
    return complaint(`api.${object[0].toUpperCase()}${object.slice(1)}.${name}`);
  return complaint(`javascript.builtins.${object}.${name}`) ?? complaint(`api.${object}.${name}_static`);
}

/** Such as map.values().filter(), whose name is an array's too. */
function ofIterator({ callee }, name) {
  const isIterator = ITERATORS.includes(callee?.property?.name) && callee.object.name !== "Object";
  return isIterator && complaint(`javascript.builtins.Iterator.${name}`);
}

/** Nothing says what a member is read from, so it is refused if nothing that is supported has its name. */
function ofAnything({ object, parent, property: { name } }) {
  if ((object.property ?? object).name === "dataset") return undefined;
  const isCalled = parent.callee?.object === object;
  return (
    (isCalled || MEMBERS.get(name)?.some((path) => OF_ELEMENTS.test(path))) && complaintOf(MEMBERS, name)
  );
}

/** As in `typeof a.b`, `if (a.b)`, `a.b && …` and `a.b?.()`. */
function isAskedFor(node) {
  const { parent } = node;
  const asks =
    ["typeof", "!"].includes(parent.operator) || (parent.operator === "&&" && parent.left === node);
  return asks || parent.test === node || (parent.callee === node && parent.optional);
}

export default {
  create(context) {
    const found = [];
    // A file may use the names that it defines, and those that it asks the browser for.
    const [defined, askedFor] = [new Set(), new Set()];

    return {
      "MethodDefinition, PropertyDefinition, ObjectExpression > Property": ({ key }) => defined.add(key.name),
      "BinaryExpression[operator='in']": ({ left }) => askedFor.add(left.value),
      "MemberExpression[computed=false]"(node) {
        const { name } = node.property;
        if (isAskedFor(node)) askedFor.add(name);
        const certain = ofNamedObject(node.object.name, name) || ofIterator(node.object, name);
        found.push({ node, name, message: certain || ofAnything(node), isGuess: !certain });
      },
      "CallExpression:matches([callee.name='addEventListener'], [callee.property.name='addEventListener'])"(
        node,
      ) {
        found.push({ node, message: complaintOf(MEMBERS, `${node.arguments[0]?.value}_event`) });
      },
      "Literal[value=/^(Ed|X)25519$/]"(node) {
        found.push({ node, message: complaint(`api.SubtleCrypto.importKey.${node.value.toLowerCase()}`) });
      },
      "Program:exit"() {
        for (const { identifier: node } of context.sourceCode.scopeManager.globalScope.through) {
          if (node.parent.operator === "typeof") askedFor.add(node.name);
          found.push({ node, name: node.name, message: complaintOf(GLOBALS, node.name) });
        }
        for (const { node, name, message, isGuess } of found) {
          const isExcused = name && (askedFor.has(name) || (isGuess && defined.has(name)));
          if (message && !isExcused) context.report({ node, message });
        }
      },
    };
  },
};
