// The worker in which students' programs run. `run/journal.js` tells why a copy of the core is here too.

import { reader } from "../run/journal.js";
import { answer, startCore } from "../core.js";
import { runJavaScript } from "./javascript.js";
import { startPython } from "./python.js";

/**
 * `Order` in `src/program/run/hosted.rs`.
 * @typedef {object} Order
 * @property {string[]} words The language, the task and its arguments.
 * @property {string} folder
 * @property {string} request
 * @property {string} stdin
 * @property {[string, string][]} files
 * @property {number} seconds
 */

/** @typedef {(order: Order, copy: Map<string, string>) => import("../run/journal.js").Answer} Runtime */

/**
 * @param {MessagePort} port
 * @param {Runtime | null} python
 * @param {import("../core.js").Question} question
 */
function examine(port, python, question) {
  const recorded = reader(question.journal);
  /** @type {Map<string, Map<string, string>>} */
  const copies = new Map();
  /** @type {(key: string, order: Order) => string} */
  const run = (key, order) => {
    const runtime = order.words[0] === "python" ? python : runJavaScript;
    if (!runtime) {
      port.postMessage({ lacksPython: true });
      throw new Error("this sandbox has no Python");
    }
    port.postMessage({ key, seconds: order.seconds });
    const ran = runtime(order, copies.get(order.folder) ?? new Map());
    const text = JSON.stringify(ran);
    // Python does not outlive the end of the browser's stack.
    port.postMessage({ key, answer: text, isSpent: ran.end === "stack" });
    return text;
  };
  try {
    answer(question, {
      progress() {},
      keep: (folder, files) => copies.set(folder, new Map(JSON.parse(files))),
      run: (key, order) => recorded(key) ?? run(key, JSON.parse(order)),
    });
  } catch {
    // The page's own core meets the same end when it reads the journal.
  }
  port.postMessage({});
}

onmessage = ({ ports: [port] }) => {
  port.onmessage = async ({ data: { core, python } }) => {
    try {
      const [runtime] = await Promise.all([python && startPython(python), startCore(core)]);
      port.onmessage = ({ data }) => examine(port, runtime, data);
      port.postMessage({ isReady: true });
    } catch (fault) {
      console.error(fault);
      port.postMessage({ isReady: false });
    }
  };
};
