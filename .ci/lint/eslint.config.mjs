import js from "@eslint/js";
import globals from "globals";

const PLAYER = ["Player", "UNIT", "WHOLE_SIDE", "byId", "flipTheme", "restoreTheme", "setting", "shape"];
const REVIEW = ["KeptDecisions", "ReviewDesk"];

// Paths start at the top of the repository, where ESLint is run.
export default [
  js.configs.recommended,
  // The files of each of these folders are joined into one script, and name what they share in `global` comments.
  { files: ["templates/{player,review,sheet}/*.js"], languageOptions: { sourceType: "script", globals: globals.browser } },
  {
    files: ["templates/probes/*.cjs", "templates/doctor/*.js", "templates/assignment/starters/*.js"],
    languageOptions: { sourceType: "commonjs", globals: globals.node },
  },
  // The app's modules use the scripts of the player and the review, which stand before them in the page.
  {
    files: ["app/src/**/*.js"],
    languageOptions: { globals: { ...globals.browser, ...Object.fromEntries([...PLAYER, ...REVIEW].map((name) => [name, "readonly"])) } },
  },
  { files: ["app/*.js", ".ci/notices/*.js"], languageOptions: { globals: globals.node } },
  // Some of their functions are sent to the browser.
  { files: ["tests/engines/*.js"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
  { files: ["app/examples/*.js"], languageOptions: { sourceType: "commonjs", globals: globals.node } },
  // An exercise's solution makes no call of its own.
  {
    files: ["templates/exercises/*/*.js"],
    languageOptions: { sourceType: "script", globals: globals.node },
    rules: { "no-unused-vars": ["error", { vars: "local" }] },
  },
  { ignores: ["app/core"] },
  // The starter declares what the student has yet to use.
  { files: ["templates/assignment/starters/solver.js"], rules: { "no-unused-vars": "off" } },
];
