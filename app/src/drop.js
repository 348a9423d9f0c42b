// A field that takes files, by a drop or through the system's dialog.

import { one, word } from "./dom.js";
import { Refusal } from "./engine.js";
import { refuse } from "./refusal.js";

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

/**
 * What was chosen in the system's dialog. The same file may then be chosen again, after it has been changed.
 * @param {HTMLInputElement} picker
 * @returns {Promise<Chosen[]>}
 */
export async function pickedFiles(picker) {
  const chosen = [...(picker.files ?? [])].map((file) => ({ path: file.name, file }));
  picker.value = "";
  return chosen;
}

/**
 * @param {string} field
 * @param {Promise<Chosen[]>} finding
 * @param {Attachment[]} beside Those that count towards the limits too.
 * @returns {Promise<Attachment[]>}
 */
export async function readFiles(field, finding, beside = []) {
  try {
    const chosen = await finding;
    const sizes = [...beside.map(({ bytes }) => bytes.length), ...chosen.map(({ file }) => file.size)];
    if (sizes.length > MAX_FILES || sizes.reduce((sum, size) => sum + size, 0) > MAX_BYTES) throw tooLarge();
    return await Promise.all(chosen.map(async ({ path, file }) => ({ field, path, bytes: new Uint8Array(await file.arrayBuffer()) })));
  } catch (cause) {
    throw cause instanceof Refusal ? cause : new Refusal({ message: word("unreadable") });
  }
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

/**
 * @param {Attachment} one
 * @param {Attachment} other
 */
export const isSameFile = (one, other) => one.bytes.length === other.bytes.length && one.bytes.every((byte, at) => byte === other.bytes[at]);

/**
 * The file or the folder that was dropped.
 * @param {Attachment} file
 */
const droppedAs = ({ path }) => path.replace(/\/.*/s, "/");

/**
 * New files beside the old. One that is there already is left out, and another of a name that is taken is numbered.
 * @param {Attachment[]} old
 * @param {Attachment[]} added
 */
function joined(old, added) {
  const all = new Map(old.map((file) => [file.path, file]));
  for (const file of added) {
    let path = file.path;
    for (let number = 2; all.has(path) && !isSameFile(all.get(path) ?? file, file); number++) {
      path = file.path.replace(/(\.[^./]*)?$/, (extension) => ` (${number})${extension}`);
    }
    all.set(path, { ...file, path });
  }
  return [...all.values()];
}

export class DropField {
  /** @type {Attachment[]} */
  files = [];

  /**
   * @param {string} field
   * @param {(before: Attachment[]) => void} onChange
   */
  constructor(field, onChange) {
    this.field = field;
    this.onChange = onChange;
    this.box = one(document, `[data-field="${field}"]`);
    this.picker = /** @type {HTMLInputElement} */ (one(this.box, "input"));
    this.picker.addEventListener("change", () => this.take(pickedFiles(this.picker)));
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

  /**
   * A refusal leaves the files that it had.
   * @param {Promise<Chosen[]>} finding
   */
  async take(finding) {
    const adds = this.box.hasAttribute("data-adds");
    const wanted = finding.then((chosen) => chosen.slice(0, this.picker.multiple ? undefined : 1));
    const files = await readFiles(this.field, wanted, adds ? this.files : []).catch((cause) => refuse(`${this.field}-refusal`, cause));
    if (files?.length) this.set(adds ? joined(this.files, files) : files);
  }

  /** @param {Attachment[]} files */
  set(files) {
    const before = this.files;
    this.show(files);
    this.onChange(before);
  }

  /**
   * Holds these files, as a change that it need not tell of.
   * @param {Attachment[]} files
   */
  show(files) {
    const names = [...new Set(files.map(droppedAs))];
    const more = names.length > NAMED ? [`… (${names.length})`] : [];
    this.files = files;
    refuse(`${this.field}-refusal`);
    one(this.box, ".chosen").textContent = [...names.slice(0, NAMED), ...more].join(", ");
    one(this.box, ".remove").hidden = !names.length;
    this.box.classList.toggle("filled", names.length > 0);
    this.box.querySelector(".each")?.replaceChildren(...(names.length > 1 ? names : []).map((name) => this.remover(name)));
  }

  /** @param {string} name */
  remover(name) {
    const button = Object.assign(document.createElement("button"), { type: "button", className: "chip", textContent: name });
    button.title = one(this.box, ".remove").title;
    button.addEventListener("click", () => this.set(this.files.filter((file) => droppedAs(file) !== name)));
    return button;
  }
}
