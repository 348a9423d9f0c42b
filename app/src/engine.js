// The page's side of a worker that runs the core.

import { word } from "./dom.js";
import { payload } from "./payload.js";

/** @typedef {import("./core.js").Reply} Reply */

/** Why a request came to nothing, in words for the user. */
export class Refusal extends Error {
  /** @param {import("./core.js").Refused} refused */
  constructor({ message, output, field, options, line, question }) {
    super(message);
    this.output = output;
    this.field = field;
    this.options = options;
    this.line = line;
    this.question = question;
  }
}

/** The user has stopped the work, or asked for something newer. */
export class Stopped extends Error {}

/** @type {Promise<[WebAssembly.Module, string]> | undefined} */
let parts;

function sharedParts() {
  return (parts ??= Promise.all([
    payload("core").then((bytes) => WebAssembly.compile(bytes)),
    payload("worker").then((bytes) => URL.createObjectURL(new Blob([bytes], { type: "text/javascript" }))),
  ]));
}

/** It does one request at a time. A new one ends the one before. */
export class Engine {
  /** @type {Worker | null} */
  worker = null;
  /** @type {((reason: Error) => void) | null} */
  abandon = null;

  stop() {
    if (!this.abandon) return;
    this.worker?.terminate();
    this.worker = null;
    this.abandon(new Stopped());
    this.abandon = null;
  }

  /**
   * @param {object} request
   * @param {Partial<import("./core.js").Question> & {onProgress?: (share: number) => void}} [more]
   * @returns {Promise<Reply>}
   */
  async ask(request, { lang = document.documentElement.lang, files = [], journal = new Map(), onProgress } = {}) {
    const [core, address] = await sharedParts();
    this.stop();
    const worker = (this.worker ??= new Worker(address));
    return new Promise((resolve, reject) => {
      const fail = () => {
        reject(new Refusal({ message: document.getElementById("words") ? word("fault") : "" }));
        this.stop();
      };
      this.abandon = reject;
      worker.onerror = fail;
      worker.onmessage = ({ data: { share, reply, isBroken } }) => {
        if (isBroken) return fail();
        if (!reply) return onProgress?.(share);
        this.abandon = null;
        if (reply.refusal) reject(new Refusal(reply.refusal));
        else resolve(reply);
      };
      worker.postMessage({ core, question: { lang, request, files, journal } });
    });
  }
}

/** It makes the page, and then the player of Explore, so that the start needs only one worker. */
export const firstEngine = new Engine();
