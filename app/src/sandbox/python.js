// Runs Python in Pyodide, with the probes and the host that the command uses.

import { bare, isStackOverflow } from "../run/journal.js";
import { FOLDER } from "./folder.js";

/**
 * @typedef {object} Parts
 * @property {ArrayBuffer} loader
 * @property {ArrayBuffer} interpreter
 * @property {ArrayBuffer} library
 * @property {ArrayBuffer} snapshot The memory of a Python that has started, from `app/snapshot.js`.
 */

const OUTPUTS = ["events", "stdout", "stderr"];
/** As for the command. */
const MAX_FILE = 64 << 20;

/**
 * Pyodide would fetch its files, and nothing can be fetched here.
 * @param {Parts} parts
 * @returns {Promise<import("pyodide").PyodideAPI>}
 */
async function load({ loader, interpreter, library, snapshot }) {
  const { fetch, URL } = globalThis;
  const serve = async (/** @type {unknown} */ address) =>
    String(address).endsWith(".wasm") ? new Response(interpreter, { headers: { "Content-Type": "application/wasm" } }) : new Response(library);
  // It resolves its paths against the worker's address, which is that of a blob.
  class Resolved extends URL {
    /** @param {string} path */
    constructor(path) {
      super(path, "file:///");
    }
  }
  // With `importScripts`, it would refuse to start, for fear that it can't import itself.
  Object.assign(globalThis, { fetch: serve, URL: Resolved, importScripts: undefined });
  globalThis.eval(new TextDecoder().decode(loader));
  const pyodide = await Reflect.get(globalThis, "mazetraceLoadPyodide")({ _loadSnapshot: snapshot });
  Object.assign(globalThis, { fetch, URL });
  return pyodide;
}

/**
 * Makes a file that refuses to grow past the limit.
 * @param {any} files Emscripten's file system.
 * @param {string} path
 */
function makeLimited(files, path) {
  const NO_SPACE = 51;
  files.writeFile(path, "");
  const { node } = files.lookupPath(path);
  const { write } = node.stream_ops;
  const limited = (/** @type {unknown[]} */ ...given) => {
    if (node.usedBytes >= MAX_FILE) throw new files.ErrnoError(NO_SPACE);
    return write(...given);
  };
  node.stream_ops = { ...node.stream_ops, write: limited };
}

/**
 * @param {Parts} parts
 * @returns {Promise<import("./worker.js").Runtime>}
 */
export async function startPython(parts) {
  const pyodide = await load(parts);
  /** @type {any} */
  const files = pyodide.FS;
  files.mkdirTree(`${FOLDER}/run`);
  for (const name of OUTPUTS) makeLimited(files, `${FOLDER}/${name}`);
  const page = pyodide.pyimport("mazetrace_page");

  /** @type {(folder: string, contents: Iterable<[string, string]>) => void} */
  function write(folder, contents) {
    for (const [name, text] of contents) {
      files.mkdirTree(`${folder}/${name}`.replace(/\/[^/]*$/, ""));
      files.writeFile(`${folder}/${name}`, text);
    }
  }

  /** @type {import("./worker.js").Runtime} */
  function carryOut({ words: [, task, ...given], folder, request, stdin, files: data }, copy) {
    const [script, watched = ""] = given;
    if (!files.analyzePath(folder).exists) write(folder, copy);
    if (task === "check") {
      const complaint = given.map((name) => page.check(`${folder}/${name}`)).join("");
      return bare(complaint ? "failed" : "normal", complaint);
    }
    page.empty_scratch_folder();
    write(FOLDER, Object.entries({ request, stdin }));
    write(`${FOLDER}/run`, data);
    for (const name of OUTPUTS) files.truncate(`${FOLDER}/${name}`, 0);
    const [end, lacking] = page.run(folder, `${folder}/${script}`, watched).split(" ");
    if (lacking) return bare("unsupported", lacking);
    const outputs = OUTPUTS.map((name) => files.readFile(`${FOLDER}/${name}`));
    const [events, stdout, stderr] = outputs.map((bytes) => new TextDecoder().decode(bytes));
    return { end: outputs.some((bytes) => bytes.length >= MAX_FILE) ? "output" : end, events, stdout, stderr };
  }

  return (order, copy) => {
    try {
      return carryOut(order, copy);
    } catch (fault) {
      return isStackOverflow(fault) ? bare("stack") : bare("unsupported", String(fault).trim().split("\n").at(-1));
    }
  };
}
