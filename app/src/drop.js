// A field that takes files, by a drop or through the system's dialog.

import { one, tell, word } from "./dom.js";
import { Refusal } from "./engine.js";
import { keep, recall } from "./store.js";

const MAX_BYTES = 256 << 20;
const MAX_FILES = 20_000;
const NAMED = 3;

/** @typedef {{path: string, file: File}} Chosen */
/** @typedef {import("./core.js").Attachment} Attachment */

const tooLarge = () => new Refusal({ message: word("tooLarge") });

/**
 * Every file in what was dropped, folders included.
 * @param {DataTransfer} dropped It can be read only while the event lasts.
 * @returns {Promise<Chosen[]>}
 */
export async function droppedFiles(dropped) {
  const waiting = [...dropped.items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  if (!waiting.some((entry) => entry.isDirectory)) return [...dropped.files].map((file) => ({ path: file.name, file }));
  const chosen = [];
  for (const entry of waiting) {
    if (waiting.length > MAX_FILES) throw tooLarge();
    if (entry.isFile) {
      const file = await new Promise((resolve, reject) => /** @type {FileSystemFileEntry} */ (entry).file(resolve, reject));
      chosen.push({ path: entry.fullPath.slice(1), file });
      continue;
    }
    const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
    /** @type {() => Promise<FileSystemEntry[]>} */
    const next = () => new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    for (let batch = await next(); batch.length; batch = await next()) waiting.push(...batch);
  }
  return chosen;
}

/** @param {DragEvent} event */
export const carriesFiles = (event) => event.dataTransfer?.types.includes("Files") ?? false;

/**
 * @param {string} field
 * @param {string} path
 * @param {string} text
 * @returns {Attachment}
 */
export const typed = (field, path, text) => ({ field, path, bytes: new TextEncoder().encode(text) });

export class DropField {
  /** @type {Attachment[]} */
  files = [];

  /**
   * @param {string} field
   * @param {() => void} onChange
   */
  constructor(field, onChange) {
    this.field = field;
    this.onChange = onChange;
    this.isKept = false;
    this.box = one(document, `[data-field="${field}"]`);
    this.picker = /** @type {HTMLInputElement} */ (one(this.box, "input"));
    this.picker.addEventListener("change", () => {
      this.take(Promise.resolve([...(this.picker.files ?? [])].map((file) => ({ path: file.name, file }))));
      // The same file may be chosen again, after it has been changed.
      this.picker.value = "";
    });
    one(this.box, ".remove").addEventListener("click", () => {
      this.set([]);
      this.picker.focus();
    });
    this.box.addEventListener("dragover", (event) => this.box.classList.toggle("over", carriesFiles(event)));
    this.box.addEventListener("dragleave", () => this.box.classList.remove("over"));
    this.box.addEventListener("drop", (event) => {
      event.preventDefault();
      this.box.classList.remove("over");
      if (event.dataTransfer) this.take(droppedFiles(event.dataTransfer));
    });
  }

  /** Takes back the files that it had before a reload, and keeps all later ones. */
  async restore() {
    this.files = (await recall(`files ${this.field}`)) ?? [];
    this.isKept = true;
    this.draw();
  }

  /**
   * A refusal leaves the files that it had.
   * @param {Promise<Chosen[]>} finding
   */
  async take(finding) {
    try {
      const chosen = (await finding).slice(0, this.picker.multiple ? undefined : 1);
      if (chosen.length > MAX_FILES || chosen.reduce((sum, { file }) => sum + file.size, 0) > MAX_BYTES) throw tooLarge();
      const reading = chosen.map(async ({ path, file }) => ({ field: this.field, path, bytes: new Uint8Array(await file.arrayBuffer()) }));
      if (chosen.length) this.set(await Promise.all(reading));
    } catch (cause) {
      tell(`${this.field}-refusal`, cause instanceof Refusal ? cause.message : word("unreadable"));
    }
  }

  /** @param {Attachment[]} files */
  set(files) {
    this.files = files;
    if (this.isKept) keep(`files ${this.field}`, files);
    tell(`${this.field}-refusal`);
    this.draw();
    this.onChange();
  }

  draw() {
    const names = [...new Set(this.files.map(({ path }) => path.replace(/\/.*/s, "/")))];
    const more = names.length > NAMED ? [`… (${names.length})`] : [];
    one(this.box, ".chosen").textContent = [...names.slice(0, NAMED), ...more].join(", ");
    one(this.box, ".remove").hidden = !names.length;
    this.box.classList.toggle("filled", names.length > 0);
  }
}
