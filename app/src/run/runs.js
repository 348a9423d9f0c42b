// Makes all the runs that the core needs for a request, and keeps them to their limits.

import { word } from "../dom.js";
import { bare, enter } from "./journal.js";
import { takeSandbox } from "./sandbox.js";

/** Time is counted in ticks, so that none passes while the computer sleeps. */
const TICKS_A_SECOND = 10;
/** For all the runs of one request. Without the rest of them, the core says that the clock has stopped the program. */
const MAX_SECONDS = 300;
const MAX_CHARACTERS = 400_000_000;

/** @typedef {import("../core.js").Question} Question */
/** @typedef {"over" | "spent" | "lacks-python"} Ending A sandbox is spent if a run has left it unfit for more. */

class Examination {
  ticks = 0;
  characters = 0;
  runs = 0;
  /** @type {{key: string, lastTick: number} | null} */
  running = null;

  /**
   * @param {Question} question
   * @param {(runs: number) => void} onRun
   */
  constructor(question, onRun) {
    this.question = question;
    this.onRun = onRun;
  }

  /**
   * @param {string} key
   * @param {string} answer
   */
  note(key, answer) {
    this.running = null;
    this.characters += answer.length;
    enter(this.question.journal, key, answer);
    this.onRun(++this.runs);
  }

  /** @returns {Ending | null} */
  tick() {
    if (++this.ticks > MAX_SECONDS * TICKS_A_SECOND) return "over";
    if (!this.running || this.ticks <= this.running.lastTick) return null;
    this.note(this.running.key, JSON.stringify(bare("time")));
    return "spent";
  }

  /**
   * A program can forge what its sandbox says, and so spoil its own result.
   * @param {any} message
   * @returns {Ending | null}
   */
  hear({ key, seconds, answer, isSpent, lacksPython }) {
    if (lacksPython) return "lacks-python";
    if (!key || this.characters > MAX_CHARACTERS) return "over";
    if (seconds) this.running = { key: String(key), lastTick: this.ticks + seconds * TICKS_A_SECOND };
    else this.note(String(key), String(answer));
    return isSpent ? "spent" : null;
  }

  /**
   * @param {MessagePort} port
   * @param {Promise<never>} stopped
   * @returns {Promise<Ending>}
   */
  goOnIn(port, stopped) {
    let clock = 0;
    /** @type {Promise<Ending>} */
    const ended = new Promise((resolve) => {
      const endIf = (/** @type {Ending | null} */ ending) => ending && resolve(ending);
      clock = window.setInterval(() => endIf(this.tick()), 1000 / TICKS_A_SECOND);
      port.onmessage = ({ data }) => endIf(this.hear(data ?? {}));
      port.postMessage(this.question);
    });
    return Promise.race([ended, stopped]).finally(() => clearInterval(clock));
  }
}

/**
 * Gives the journal.
 * @param {Pick<Question, "request"> & Partial<Question>} question Its journal, if it has one, is the beginning of the new one.
 * @param {string | null} language What the program is expected to be in.
 * @param {AbortSignal} signal
 * @param {(text: string) => void} tell Gets what to say of the progress.
 */
export async function runAll({ lang = document.documentElement.lang, request, files = [], journal }, language, signal, tell = () => {}) {
  // The language counts, since a starter that is tried has comments in it.
  const question = { lang, request, files, journal: new Map(journal) };
  const examination = new Examination(question, (runs) => tell(`${word("running")} ${runs}`));
  /** @type {Promise<never>} */
  const stopped = new Promise((_, reject) => signal.addEventListener("abort", () => reject(signal.reason)));
  let needsPython = language === "python";
  for (let ending = null; ending !== "over"; ) {
    signal.throwIfAborted();
    const sandbox = takeSandbox(needsPython);
    try {
      if (needsPython && !ending) tell(word("loadingPython"));
      await Promise.race([sandbox.ready, stopped]);
      if (!ending) tell(word("working"));
      ending = await examination.goOnIn(sandbox.port, stopped);
      if (ending === "lacks-python" && needsPython) break;
      needsPython ||= ending === "lacks-python";
    } finally {
      sandbox.end();
    }
  }
  return question.journal;
}
