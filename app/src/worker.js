// The worker in which the core does all that the page shows. No student's code runs here.

import { reader } from "./run/journal.js";
import { answer, startCore } from "./core.js";

/** @type {Promise<unknown> | undefined} */
let started;

/** @param {MessageEvent<{core: WebAssembly.Module, question: import("./core.js").Question}>} event */
onmessage = async ({ data: { core, question } }) => {
  try {
    await (started ??= startCore(core));
    const recorded = reader(question.journal);
    const reply = answer(question, {
      progress: (share) => postMessage({ share }),
      keep() {},
      run: (key) => recorded(key) ?? "",
    });
    postMessage({ reply }, { transfer: Object.values(reply.files).map((bytes) => bytes.buffer) });
  } catch (fault) {
    console.error(fault);
    postMessage({ isBroken: true });
  }
};
