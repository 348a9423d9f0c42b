// The lab that the program in the editor belongs to: its task, and the check from its starter.

import { parsed } from "../dom.js";
import { discard, keep, recall } from "../store.js";

/**
 * `Lab` in `src/web/source.rs`, with the content of its check and the name of the starter's file.
 * @typedef {{id: string, title: string | null, task: string | null, check: Uint8Array<ArrayBuffer>, file: string | null}} Lab
 */

/** Those that were opened here, in case the storage has refused them. @type {Map<string, Lab>} */
const opened = new Map();

/** @param {Lab} lab */
export function keepLab(lab) {
  opened.set(lab.id, lab);
  return keep(`lab ${lab.id}`, lab);
}

/** @param {string} id */
export const discardLab = (id) => discard(`lab ${id}`);

export class LabView {
  /** @type {Lab | null} */
  lab = null;
  /** @type {string | undefined} */
  wanted;

  /** @param {string} [id] */
  async show(id) {
    this.wanted = id;
    this.draw(null);
    const lab = id && (opened.get(id) ?? (await recall(`lab ${id}`)));
    if (lab && this.wanted === id) this.draw(lab);
  }

  /** @param {Lab | null} lab */
  draw(lab) {
    this.lab = lab;
    byId("program").classList.toggle("of-lab", Boolean(lab));
    byId("run").classList.toggle("primary", !lab);
    byId("task").hidden = !lab?.task;
    byId("task").replaceChildren(parsed(lab?.task ?? ""));
  }
}
