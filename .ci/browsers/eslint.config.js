import css from "@eslint/css";
import pages from "./pages.js";
import scripts from "./scripts.js";
import styles from "./styles.js";
import { ECMASCRIPT } from "./support.js";

export default [
  {
    plugins: { css, browsers: { rules: { scripts, styles } } },
    linterOptions: { reportUnusedDisableDirectives: "off" },
  },
  {
    files: ["**/*.js"],
    languageOptions: { ecmaVersion: ECMASCRIPT },
    rules: { "browsers/scripts": "error" },
  },
  { files: ["**/*.css"], language: "css/css", rules: { "browsers/styles": "error" } },
  { files: ["**/*.html"], processor: pages },
];
