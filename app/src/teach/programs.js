// Has a class's programs judged, each student's in a sandbox that is given the assignment and their own files alone.
// `src/web/programs.rs` has the requests.

import { word } from "../dom.js";
import { Engine, Refusal } from "../engine.js";
import { BUILD } from "../payload.js";
import { runAll } from "../run/runs.js";
import { preparePython } from "../run/sandbox.js";
import { keep, recallAll } from "../store.js";

/** A run's time is told by the clock, so there are no more at once than the computer has room for. */
const LANES = Math.max(1, Math.min(4, Math.ceil(navigator.hardwareConcurrency / 2) || 1));

/** @typedef {{digest: string, files: unknown[], language: string | null}} Work */
/** @typedef {import("../core.js").Attachment} Attachment */

const engines = Array.from({ length: LANES }, () => new Engine());

/**
 * The files of a reply that lie in a folder.
 * @param {import("../core.js").Reply["files"]} files
 * @param {string} folder
 * @param {string} field
 * @returns {Attachment[]}
 */
function filesIn(files, folder, field) {
  const own = Object.entries(files).filter(([name]) => name.startsWith(`${folder}/`));
  return own.map(([name, bytes]) => ({ field, path: name.slice(folder.length + 1), bytes }));
}

/**
 * Has the next program's sandbox start meanwhile, which takes as long as the runs of a right program.
 * @type {typeof runAll}
 */
function runBeforeOthers(question, language, signal, tell) {
  const running = runAll(question, language, signal, tell);
  if (language === "python" && !signal.aborted) preparePython();
  return running;
}

export class Results {
  /** By the digest of the work. One is null if the work could not be judged. @type {Record<string, string | null>} */
  texts = {};

  /** @param {string} id That of the assignment. */
  constructor(id) {
    this.prefix = `judged ${id} `;
    this.loaded = this.load();
  }

  async load() {
    for (const { build, digest, text } of await recallAll(this.prefix)) {
      if (build === BUILD) this.texts[digest] = text;
    }
  }

  /**
   * @param {Work} work
   * @param {Pick<import("../core.js").Question, "files" | "journal">} given The journal is the solution's.
   * @param {Engine} engine
   * @param {AbortSignal} signal
   */
  async judge(work, { files, journal: beginning }, engine, signal) {
    const { digest, language } = work;
    const request = { want: "judge", ...work };
    const journal = await runBeforeOthers({ request, files, journal: beginning }, language, signal);
    const { value } = await engine.ask(request, { files, journal }).catch((cause) => {
      // One student's program must not hold up the class.
      if (cause instanceof Refusal) return { value: { text: null, is_lasting: false } };
      throw cause;
    });
    signal.throwIfAborted();
    this.texts[digest] = value.text;
    if (value.is_lasting) keep(this.prefix + digest, { build: BUILD, digest, text: value.text });
  }

  /**
   * @param {import("../core.js").Reply} reply One that lists the work that has no result.
   * @param {import("../task.js").Task} task
   * @param {AbortSignal} signal
   */
  async complete({ value: { pending, language }, files }, task, signal) {
    const terms = filesIn(files, "terms", "set");
    const standard = { request: { want: "standard" }, files: terms };
    const journal = language ? await runBeforeOthers(standard, language, signal, (text) => task.show(text)) : new Map();
    await task.ask(standard.request, { files: terms, journal });
    const [waiting, failed] = [/** @type {Work[]} */ (pending).values(), new AbortController()];
    const stopEngines = () => engines.forEach((engine) => engine.stop());
    const showDone = (/** @type {number} */ count) => task.show(`${word("judged")} ${count} / ${pending.length}`, count / pending.length);
    let done = 0;
    const lane = async (/** @type {Engine} */ engine) => {
      for (const work of waiting) {
        await this.judge(work, { files: [...terms, ...filesIn(files, work.digest, "answers")], journal }, engine, failed.signal);
        showDone(++done);
      }
    };
    signal.addEventListener("abort", () => failed.abort(signal.reason));
    failed.signal.addEventListener("abort", stopEngines);
    showDone(0);
    await Promise.all(engines.map(lane)).catch((cause) => {
      failed.abort(cause);
      throw cause;
    });
  }
}
