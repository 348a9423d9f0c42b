// The page's side of the sandbox: a worker in a frame that has no origin, and so no storage, and that may load nothing.

import { word } from "../dom.js";
import { Refusal } from "../engine.js";
import { BUILD, payload, unpacked } from "../payload.js";

const POLICY = "default-src 'none'; script-src 'unsafe-inline' 'unsafe-eval'; worker-src blob:";
/** All that the frame itself does. The worker inherits its policy. A busy worker would outlive its frame. */
const FRAME = `<meta http-equiv="Content-Security-Policy" content="${POLICY}"><script>
onmessage = ({ data, ports: [work, control] }) => {
  const worker = new Worker(URL.createObjectURL(new Blob([data], { type: "text/javascript" })));
  worker.onerror = () => control.postMessage("failed");
  control.onmessage = () => (worker.terminate(), control.postMessage("ended"));
  worker.postMessage(null, [work]);
};
</script>`;

/** @typedef {import("../sandbox/python.js").Parts} PythonParts */

/** @type {Promise<PythonParts> | null} */
let python = null;

/** @returns {Promise<PythonParts>} */
async function loadPython() {
  const script = Object.assign(document.createElement("script"), { src: "python.js" });
  const isLoaded = await new Promise((resolve) => document.head.append(Object.assign(script, { onload: () => resolve(true), onerror: () => resolve(false) })));
  /** @type {Record<string, string> | undefined} */
  const packed = Reflect.get(window, "mazetracePython");
  script.remove();
  if (!isLoaded || packed?.stamp !== BUILD) {
    python = null;
    throw new Refusal({ message: word("noPython") });
  }
  Reflect.deleteProperty(window, "mazetracePython");
  const [loader, interpreter, library, snapshot] = await Promise.all([packed.loader, packed.interpreter, packed.library, packed.snapshot].map(unpacked));
  return { loader, interpreter, library, snapshot };
}

/** It serves one program, so that none meets what another has left. */
export class Sandbox {
  isEnded = false;

  /** @param {boolean} hasPython */
  constructor(hasPython) {
    this.hasPython = hasPython;
    this.frame = Object.assign(document.createElement("iframe"), { hidden: true });
    this.work = new MessageChannel();
    this.control = new MessageChannel();
    this.ready = this.start();
    // Whoever comes to use it hears of a failure.
    this.ready.catch(() => {});
  }

  /** To the worker, once it is ready. */
  get port() {
    return this.work.port1;
  }

  async start() {
    const parts = this.hasPython ? await (python ??= loadPython()) : null;
    const [core, script] = await Promise.all([payload("core"), payload("sandbox")]);
    if (this.isEnded) return;
    this.frame.sandbox.add("allow-scripts");
    this.frame.srcdoc = FRAME;
    await new Promise((resolve) => document.body.appendChild(this.frame).addEventListener("load", resolve));
    this.frame.contentWindow?.postMessage(script, "*", [this.work.port2, this.control.port2]);
    this.port.postMessage({ core, python: parts });
    /** @type {MessageEvent} */
    const { data } = await new Promise((resolve) => {
      this.port.onmessage = resolve;
      this.control.port1.addEventListener("message", resolve);
      this.control.port1.start();
    });
    if (!data.isReady && !this.isEnded) throw new Refusal({ message: word("fault") });
  }

  end() {
    this.isEnded = true;
    this.port.close();
    this.control.port1.onmessage = ({ data }) => data === "ended" && this.frame.remove();
    this.control.port1.postMessage(null);
  }
}

/**
 * One that has been started ahead, since Python takes a while.
 * @type {Sandbox | null}
 */
let spare = null;

/** @param {boolean} needsPython */
export function takeSandbox(needsPython) {
  const known = spare;
  spare = null;
  if (known && known.hasPython === needsPython && (python || !needsPython)) return known;
  known?.end();
  return new Sandbox(needsPython);
}

export function preparePython() {
  spare = takeSandbox(true);
}
