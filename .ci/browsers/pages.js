// An ESLint processor for pages and templates: hands on their styles and scripts, and checks their tags.
import { complaint } from "./support.js";

const INLINE = /(?<=<(style|script)\b[^>]*>).*?(?=<\/\1>)/gs;
const linesBefore = (text, index) => text.slice(0, index).replace(/[^\n]/g, "");
const ofTags = new Map();

function complaintsOfTags(text) {
  const markup = text.replace(INLINE, (code) => linesBefore(code));
  return [...markup.matchAll(/<([a-z][a-z0-9]*)((?:"[^"]*"|{%.*?%}|[^>"])*)>/g)].flatMap((tag) => {
    const element = `html.elements.${tag[1]}`;
    const attributes = tag[2].replace(/"[^"]*"|{{.*?}}|{%.*?%}/gs, " ").match(/[a-z-]+/g) ?? [];
    const paths = attributes.flatMap((name) => [`${element}.${name}`, `html.global_attributes.${name}`]);
    const line = linesBefore(markup, tag.index).length + 1;
    return [element, ...paths].flatMap((path) =>
      complaint(path) ? [{ message: complaint(path), line, column: 1, severity: 2 }] : [],
    );
  });
}

export default {
  preprocess(text, file) {
    ofTags.set(file, complaintsOfTags(text));
    // What a template fills in comes from a file that is checked by itself.
    return [...text.matchAll(INLINE)]
      .filter(([code]) => !/^({{.*}})?$/.test(code))
      .map((block) => ({
        text: linesBefore(text, block.index) + block[0],
        filename: block[1] === "style" ? "inline.css" : "inline.js",
      }));
  },
  postprocess: (messages, file) => [...ofTags.get(file), ...messages.flat()],
};
