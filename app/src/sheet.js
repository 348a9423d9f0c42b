// Sheet: opens a worksheet's or a quiz's file, for a phone that would show it without its scripts.
//
// The file runs in a frame with no origin, so it can't reach what this page has stored. Such a frame has no storage
// either, and gets one of its own from here.

import { one, textOf } from "./dom.js";
import { DropField, droppedFiles } from "./drop.js";
import { writeAddress } from "./link.js";
import { refuse } from "./refusal.js";
import { keep, recall, revise } from "./store.js";

/** A sheet, or the file for a class. */
const SIGN = /<script id="(?:sheet|class)-data"[^>]*>([^<]*)/;
/** Far more than a sheet keeps. */
const MAX_KEPT = 1_000_000;
const MAX_KEYS = 100;

/**
 * Runs first in the frame, and stands in for the browser's storage.
 * @param {Record<string, string>} kept
 */
function lendStorage(kept) {
  const setItem = (/** @type {string} */ key, /** @type {string} */ value) => parent.postMessage([key, (kept[key] = value)], "*");
  const storage = { getItem: (/** @type {string} */ key) => kept[key] ?? null, setItem };
  for (const name of ["localStorage", "sessionStorage"]) Object.defineProperty(window, name, { value: storage });
}

/**
 * Tells one sheet's storage from another's.
 * @param {string} data
 */
const nameOf = (data) => `sheet work ${data.length} ${[...data].reduce((hash, letter) => (Math.imul(hash, 31) + letter.charCodeAt(0)) | 0, 0)}`;

export class SheetPart {
  /** @type {{frame: HTMLIFrameElement, name: string} | null} */
  open = null;
  isRestored = false;

  constructor() {
    this.field = new DropField("sheet", (before) => this.changed(before));
    window.addEventListener("message", (event) => this.store(event));
  }

  /** @param {import("./core.js").Attachment[]} before */
  async changed(before) {
    const [file] = this.field.files;
    if (file && !SIGN.test(textOf(file.bytes))) {
      this.field.show(before);
      return refuse("sheet-refusal", { message: byId("part-sheet").dataset.notOne ?? "" });
    }
    await Promise.all([keep("files sheet", this.field.files), this.show()]);
  }

  async show() {
    const [file] = this.field.files;
    const html = file ? textOf(file.bytes) : "";
    const name = nameOf(SIGN.exec(html)?.[1] ?? "");
    const kept = JSON.stringify((await recall(name)) ?? {}).replaceAll("<", "\\u003c");
    const frame = Object.assign(document.createElement("iframe"), { title: file?.path, allow: "clipboard-write" });
    frame.sandbox.add("allow-scripts", "allow-downloads", "allow-modals");
    frame.srcdoc = html.replace(/<head>/i, (head) => `${head}<script>(${lendStorage})(${kept})</${"script"}>`);
    this.open = file ? { frame, name } : null;
    one(byId("part-sheet"), ".opened").replaceChildren(...(file ? [frame] : []));
  }

  /** @param {MessageEvent} event */
  store({ source, data }) {
    if (!this.open || source !== this.open.frame.contentWindow || !Array.isArray(data)) return;
    const [key, value] = data.map(String);
    if (key.length + value.length > MAX_KEPT) return;
    revise(this.open.name, (kept = {}) => (key in kept || Object.keys(kept).length < MAX_KEYS ? { ...kept, [key]: value } : kept));
  }

  /** @param {DataTransfer} dropped */
  takeDrop(dropped) {
    this.field.take(droppedFiles(dropped));
  }

  async enter() {
    writeAddress("sheet");
    if (this.isRestored) return;
    this.isRestored = true;
    this.field.show((await recall("files sheet")) ?? []);
    await this.show();
  }

  leave() {}
}
