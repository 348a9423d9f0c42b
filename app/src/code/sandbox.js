// The page's side of the sandbox: a worker in a frame that has no origin, and so no storage, and that may load nothing.

import { word } from "../dom.js";
import { Refusal } from "../engine.js";
import { payload, unpacked } from "../payload.js";
import { bare, enter } from "./journal.js";

const POLICY = "default-src 'none'; script-src 'unsafe-inline' 'unsafe-eval'; worker-src blob:";
/** All that the frame itself does. The worker inherits its policy. */
const FRAME = `<meta http-equiv="Content-Security-Policy" content="${POLICY}"><script>
onmessage = ({ data, ports }) => new Worker(URL.createObjectURL(new Blob([data], { type: "text/javascript" }))).postMessage(null, ports);
</script>`;

/** @typedef {import("../sandbox/python.js").Parts} PythonParts */

/** @type {Promise<PythonParts> | null} */
let python = null;

/** @returns {Promise<PythonParts>} */
async function loadPython() {
  await new Promise((onload, reject) => {
    const onerror = () => reject(new Refusal({ message: word("noPython") }));
    document.head.append(Object.assign(document.createElement("script"), { src: "python.js", onload, onerror }));
  });
  const packed = /** @type {Record<string, string>} */ (Reflect.get(window, "mazetracePython"));
  Reflect.deleteProperty(window, "mazetracePython");
  const [loader, interpreter, library] = await Promise.all([packed.loader, packed.interpreter, packed.library].map(unpacked));
  return { loader, interpreter, library };
}

/** It serves one program, so that none meets what another has left. */
class Sandbox {
  /** @param {string} language */
  constructor(language) {
    this.language = language;
    this.frame = Object.assign(document.createElement("iframe"), { hidden: true });
    this.channel = new MessageChannel();
    this.ready = this.start();
    // Whoever comes to use it hears of a failure.
    this.ready.catch(() => (python = null));
  }

  async start() {
    const parts = this.language === "python" ? await (python ??= loadPython()) : null;
    const [core, script] = await Promise.all([payload("core"), payload("sandbox")]);
    this.frame.sandbox.add("allow-scripts");
    this.frame.srcdoc = FRAME;
    await new Promise((resolve) => document.body.appendChild(this.frame).addEventListener("load", resolve));
    this.frame.contentWindow?.postMessage(script, "*", [this.channel.port2]);
    this.channel.port1.postMessage({ core, python: parts });
    const { data } = await new Promise((resolve) => (this.channel.port1.onmessage = resolve));
    if (!data.isReady) throw new Refusal({ message: word("fault") });
  }

  end() {
    this.channel.port1.close();
    this.ready.finally(() => this.frame.remove()).catch(() => {});
  }

  /**
   * Says whether the examination is over. It is not if a run has left the sandbox unfit for more.
   * @param {import("../core.js").Question} question
   * @param {() => void} onRun
   * @returns {Promise<boolean>}
   */
  examine(question, onRun) {
    return new Promise((resolve) => {
      let watchdog = 0;
      /** @type {(key: string, answer: string, isSpent: boolean) => void} */
      const note = (key, answer, isSpent) => {
        enter(question.journal, key, answer);
        onRun();
        if (!isSpent) return;
        this.channel.port1.onmessage = null;
        resolve(false);
      };
      this.channel.port1.onmessage = ({ data: { key, seconds, answer, isSpent } }) => {
        clearTimeout(watchdog);
        if (!key) resolve(true);
        else if (seconds) watchdog = window.setTimeout(note, seconds * 1000, key, JSON.stringify(bare("time")), true);
        else note(String(key), String(answer), isSpent);
      };
      this.channel.port1.postMessage(question);
    });
  }
}

/**
 * One that has been started ahead, since Python takes seconds.
 * @type {Sandbox | null}
 */
let spare = null;

/** @param {string} language */
function take(language) {
  const known = spare;
  spare = null;
  if (known?.language === language) return known;
  known?.end();
  return new Sandbox(language);
}

/**
 * Makes all the runs that the core needs for a request.
 * @param {{language: string}} request
 * @param {import("../task.js").Task} task
 * @param {AbortSignal} signal
 */
export async function runAll(request, task, signal) {
  /** @type {import("../core.js").Question} */
  const question = { lang: "en", request, files: [], journal: new Map() };
  /** @type {Promise<never>} */
  const stopped = new Promise((_, reject) => signal.addEventListener("abort", () => reject(signal.reason)));
  let runs = 0;
  for (let isOver = false; !isOver; ) {
    const sandbox = take(request.language);
    try {
      if (request.language === "python" && !runs) task.show(word("loadingPython"));
      await Promise.race([sandbox.ready, stopped]);
      task.show(word("working"));
      isOver = await Promise.race([sandbox.examine(question, () => task.show(`${word("running")} ${++runs}`)), stopped]);
    } finally {
      sandbox.end();
    }
  }
  return question.journal;
}

/** @param {string} language */
export function prepare(language) {
  spare = take(language);
}
