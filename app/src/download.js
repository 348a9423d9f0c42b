// Giving files to the user: to save, to look at, or to print.

import { all, closeMenu, dialog, textOf, word } from "./dom.js";
import { Refusal } from "./engine.js";

/** Pixels for each unit of a figure, and the longest side that every browser's canvas can have. */
const SCALE = 2;
const MAX_SIDE = 8000;

/**
 * @param {string} name
 * @param {BlobPart} content
 */
export function save(name, content) {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * The browser draws it, since the core has no fonts.
 * @param {BlobPart} svg
 */
async function asPng(svg) {
  const image = Object.assign(new Image(), { src: URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" })) });
  try {
    await image.decode();
    const scale = Math.min(SCALE, MAX_SIDE / Math.max(image.width, image.height));
    const canvas = new OffscreenCanvas(Math.ceil(image.width * scale), Math.ceil(image.height * scale));
    canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
    return await canvas.convertToBlob();
  } catch {
    throw new Refusal({ message: word("fault") });
  } finally {
    URL.revokeObjectURL(image.src);
  }
}

/** @typedef {{format?: string, figure?: string, step?: number, code?: string}} Shape */

/**
 * Makes each button of a list of formats download its file.
 * @param {string} id
 * @param {import("./task.js").Task} task
 * @param {(shape: Shape) => {stem: string, reply: Promise<import("./core.js").Reply>}} make
 */
export function offerFormats(id, task, make) {
  for (const button of all(byId(id), "button")) {
    const { format, figure, file = "" } = button.dataset;
    button.addEventListener("click", () => {
      closeMenu(button);
      task.run(async () => {
        const { stem, reply } = make({ format, figure });
        const bytes = (await reply).files.download;
        save(stem + file, file.endsWith(".png") ? await asPng(bytes) : bytes);
      });
    });
  }
}

/**
 * Shows a whole page of ours. It can't reach what this one has stored.
 * @param {Uint8Array} page
 */
export function preview(page) {
  const box = dialog("preview");
  const frame = Object.assign(document.createElement("iframe"), { title: box.ariaLabel });
  frame.sandbox.add("allow-scripts", "allow-downloads", "allow-modals");
  frame.srcdoc = textOf(page);
  box.append(frame);
  box.addEventListener("close", () => frame.remove(), { once: true });
  box.showModal();
}

/** @param {Uint8Array} page */
export function print(page) {
  document.getElementById("to-print")?.remove();
  const frame = Object.assign(document.createElement("iframe"), { id: "to-print", className: "unseen", tabIndex: -1 });
  frame.sandbox.add("allow-same-origin", "allow-modals");
  frame.srcdoc = textOf(page);
  frame.addEventListener("load", () => frame.contentWindow?.print(), { once: true });
  document.body.append(frame);
}
