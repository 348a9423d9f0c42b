// Runs JavaScript as `templates/probes/host.cjs` does, with the same probes.

import { parse, tokTypes, tokenizer } from "acorn";
import { format } from "node-inspect-extracted";
import { bare, isStackOverflow } from "../run/journal.js";
import { EVENTS, Node } from "./node.js";

/** @type {import("acorn").Options} */
const SYNTAX = { ecmaVersion: "latest", allowReturnOutsideFunction: true, locations: true };
const usualRandom = Math.random;

/**
 * A run must be over when its script returns, and is no ES module. Gives the word that shows otherwise.
 * @param {string} text
 */
function unsupportedWord(text) {
  try {
    for (const token of tokenizer(text, SYNTAX)) {
      const word = text.slice(token.start, token.end);
      if (token.type === tokTypes._import || token.type === tokTypes._export || word === "async") return word;
    }
  } catch {
    // The compiler tells of a broken text.
  }
  return null;
}

/** @type {(path: string, text: string) => import("../run/journal.js").Answer} */
function check(path, text) {
  try {
    parse(text, SYNTAX);
    return bare("normal");
  } catch (error) {
    const { message, loc } = /** @type {{message: string, loc: {line: number, column: number}}} */ (error);
    const place = `${path}:${loc.line}\n${text.split("\n")[loc.line - 1]}\n${" ".repeat(loc.column)}^`;
    return bare("failed", `${place}\n\nSyntaxError: ${message.replace(/ \(\d+:\d+\)$/, "")}`);
  }
}

/** @type {Map<string, Function>} */
const compiled = new Map();
/** @type {Map<string, string | null>} */
const unsupported = new Map();

/**
 * Loads the modules of one run, each once.
 * @param {Node} node
 * @param {string} folder
 * @param {Map<string, string>} copy
 * @param {string} main
 */
function loader(node, folder, copy, main) {
  /** @type {Map<string, {exports: any}>} */
  const modules = new Map();
  /** @param {string} name */
  function load(name) {
    const known = modules.get(name);
    if (known) return known.exports;
    const [module, path] = [{ exports: {} }, `${folder}/${name}`];
    modules.set(name, module);
    /** @param {string} wanted */
    const require = (wanted) => {
      const place = decodeURI(new URL(wanted, `file:///${name}`).pathname.slice(1));
      const own = [place, `${place}.js`, `${place}/index.js`].find((each) => wanted.startsWith(".") && copy.has(each));
      return own ? load(own) : (node.modules[wanted.replace(/^node:/, "")] ?? node.lack(wanted));
    };
    const given = { ...node.globals, module, exports: module.exports, require: Object.assign(require, { main: modules.get(main) }), __filename: path, __dirname: folder };
    // The inner function lets the program declare any of these names again. All is on its first line, so none moves.
    const text = () => `(function (${Object.keys(given)}) { return function () { ${copy.get(name)?.replace(/^#!/, "//")}\n}; })\n//# sourceURL=${path}`;
    if (!compiled.has(path)) compiled.set(path, globalThis.eval(text()));
    compiled.get(path)?.(...Object.values(given)).call(module.exports);
    return module.exports;
  }
  return load;
}

/**
 * As Node prints it. Browsers differ in what `stack` holds.
 * @param {unknown} error
 * @param {string} path
 */
function report(error, path) {
  if (!(error instanceof Error)) return `${format(error)}\n`;
  const frames = (error.stack ?? "").split("\n").filter((frame) => frame.includes(path));
  return [String(error), ...frames.slice(0, 10).map((frame) => `    at ${frame.replace(/^\s*at /, "")}`), ""].join("\n");
}

/** @type {import("./worker.js").Runtime} */
export function runJavaScript({ words: [, task, ...given], folder, request, stdin, files }, copy) {
  const [script, path] = [given[0], `${folder}/${given[0]}`];
  const sources = task === "check" ? given : [script];
  for (const name of sources) {
    const own = `${folder}/${name}`;
    if (!unsupported.has(own)) unsupported.set(own, unsupportedWord(copy.get(name) ?? ""));
    if (unsupported.get(own)) return bare("unsupported", unsupported.get(own) ?? "");
  }
  if (task === "check") return sources.map((name) => check(`${folder}/${name}`, copy.get(name) ?? "")).find(({ end }) => end !== "normal") ?? bare("normal");
  const [node, usualGlobals] = [new Node(stdin, new Map(files)), new Set(Reflect.ownKeys(globalThis))];
  const load = loader(node, folder, copy, script);
  const probe = new (load("mazetrace/probe.cjs").Probe)(request.split("\n"), EVENTS);
  Object.assign(globalThis, { _mazetrace_: probe });
  Math.random = probe.seed ? () => probe.random() : usualRandom;
  try {
    load(script);
    node.finishWaiting();
  } catch (error) {
    if (isStackOverflow(error)) node.end ??= "stack";
    if (!node.end && !probe.isCutOff) {
      node.written[2] += report(error, path);
      node.end = "failed";
    }
  }
  for (const name of Reflect.ownKeys(globalThis)) {
    if (!usualGlobals.has(name)) Reflect.deleteProperty(globalThis, name);
  }
  const [, stdout, stderr, events] = node.written;
  return { end: node.end ?? "normal", events, stdout, stderr };
}
