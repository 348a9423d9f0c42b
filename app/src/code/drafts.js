// The student's programs in the browser's storage, which all tabs share.
// Each has a key of its own, and a tab writes over or removes only the revision that it has seen.

import { freshSeed } from "../dom.js";
import { discard, keepInTab, recallAll, recallInTab, revise } from "../store.js";

const PREFIX = "draft ";

/**
 * @typedef {object} Program
 * @property {string} name
 * @property {string} language
 * @property {string} text
 * @property {import("../dom.js").Values} options Only those that are set.
 * @property {string} [lab] The id of the lab whose starter it began as.
 */

/**
 * Its revision counts the times that it was stored, and is 0 before the first.
 * @typedef {Program & {id: string, revision: number, changedAt: number, writer?: string}} Draft
 */

const freshId = () => `${freshSeed()}-${freshSeed()}`;

/** This page, until it is reloaded. */
const WRITER = freshId();

/** @type {(program: Program) => Draft} */
export const newDraft = (program) => ({ ...program, id: freshId(), revision: 0, changedAt: Date.now() });

/** @type {(values: import("../dom.js").Values) => import("../dom.js").Values} */
export const thoseSet = (values) => Object.fromEntries(Object.entries(values).filter(([, value]) => value));

/** @type {(first: Program, second: Program) => boolean} */
function areAlike(first, second) {
  const [one, other] = [first, second].map(({ options }) => JSON.stringify(Object.entries(options).sort()));
  return first.language === second.language && first.text === second.text && first.lab === second.lab && one === other;
}

export class Drafts {
  /** The latest first. @type {Draft[]} */
  all = [];
  /** Those that the storage has refused. They last as long as the page. @type {Set<Draft>} */
  unstored = new Set();
  /** A draft for each save that has not ended. @type {Draft[]} */
  saving = [];
  /** @type {Promise<unknown>} */
  turn = Promise.resolve();

  /** A reload does not wait for the storage, so the tab carries the last keystrokes over it. */
  async restore() {
    await this.refresh();
    for (const draft of /** @type {Draft[]} */ (recallInTab("unsaved") ?? [])) {
      const ownLastWrite = this.all.find(({ id, writer }) => id === draft.id && writer === draft.writer);
      await this.save({ ...draft, revision: ownLastWrite?.revision ?? draft.revision });
    }
    keepInTab("unsaved", []);
    window.addEventListener("pageshow", () => keepInTab("unsaved", []));
    window.addEventListener("pagehide", () => {
      keepInTab("unsaved", [...new Set([...this.saving, ...this.unstored])].map((draft) => ({ ...draft, writer: WRITER })));
    });
  }

  /**
   * One thing is done at a time, so that each finds the revision that the one before has written.
   * @template T
   * @param {() => Promise<T>} work
   */
  inTurn(work) {
    const done = this.turn.then(work);
    this.turn = done.catch(() => {});
    return done;
  }

  /** Reads `all` again. */
  refresh() {
    return this.inTurn(() => this.read());
  }

  /**
   * Gives the draft of a program. That is a new one, unless the list has the very same.
   * @param {Program} program
   */
  add(program) {
    return this.inTurn(async () => {
      await this.read();
      const known = this.all.find((each) => areAlike(each, program));
      const draft = known ?? newDraft(program);
      if (!known) await this.write(draft);
      return draft;
    });
  }

  /**
   * Stores a draft as it is now. Gives true if it has become a copy, because another tab had changed it.
   * @param {Draft} draft
   */
  save(draft) {
    this.saving.push(draft);
    return this.inTurn(async () => {
      const isOvertaken = !(await this.write(draft));
      if (isOvertaken) await this.write(Object.assign(draft, { id: freshId(), revision: 0 }));
      this.saving.shift();
      return isOvertaken;
    });
  }

  /**
   * It stays in `all` if another tab has changed it.
   * @param {Draft} draft
   */
  remove(draft) {
    return this.inTurn(async () => {
      this.unstored.delete(draft);
      await this.read();
      if (this.all.some(({ id, revision }) => id === draft.id && revision === draft.revision)) await discard(PREFIX + draft.id);
      await this.read();
    });
  }

  /** @private */
  async read() {
    /** @type {Draft[]} */
    const stored = await recallAll(PREFIX);
    const byKey = new Map([...stored, ...this.unstored].map((draft) => [draft.id, draft]));
    this.all = [...byKey.values()].sort((first, second) => second.changedAt - first.changedAt);
  }

  /**
   * Gives false, and writes nothing, if another tab has changed it.
   * @private
   * @param {Draft} draft
   */
  async write(draft) {
    if (!draft.revision) {
      await this.read();
      draft.name = this.freeName(draft);
    }
    draft.changedAt = Date.now();
    let isOvertaken = false;
    const isStored = await revise(PREFIX + draft.id, (/** @type {Draft | undefined} */ stored) => {
      isOvertaken = stored !== undefined && stored.revision !== draft.revision;
      return isOvertaken ? stored : { ...draft, revision: draft.revision + 1, writer: WRITER };
    });
    if (isOvertaken) return false;
    if (isStored) {
      draft.revision += 1;
      this.unstored.delete(draft);
    } else {
      this.unstored.add(draft);
    }
    this.all = [draft, ...this.all.filter(({ id }) => id !== draft.id)];
    return true;
  }

  /**
   * Its name, with a number if another program in its language has that name.
   * @param {Draft} draft
   */
  freeName({ id, name, language }) {
    const taken = new Set(this.all.filter((each) => each.id !== id && each.language === language).map((each) => each.name));
    let free = name;
    for (let number = 2; taken.has(free); number++) free = `${name.replace(/ \(\d+\)$/, "")} (${number})`;
    return free;
  }
}
