// Inside a worker: hands a request to the Rust core. `src/web/mod.rs` has the requests.

import start, { Exchange } from "../core/mazetrace.js";

/**
 * A file that the user has put into a field.
 * @typedef {{field: string, path: string, bytes: Uint8Array<ArrayBuffer>}} Attachment
 */

/**
 * @typedef {object} Question
 * @property {string} lang
 * @property {object} request
 * @property {Attachment[]} files
 * @property {import("./run/journal.js").Journal} journal
 */

/**
 * The values of an option that would settle a refusal. There are none to choose from if it takes a number.
 * @typedef {{option: string, answers: {value: string, preview: string[]}[], is_in_message: boolean}} Choices
 */

/**
 * `Refusal` in `src/web/reply.rs`.
 * @typedef {object} Refused
 * @property {string} message
 * @property {string | null} [output] What a program or a compiler printed.
 * @property {string} [field] The one whose files it is about.
 * @property {string[]} [options] Those of the command that would settle it.
 * @property {number} [line]
 * @property {Choices | null} [question]
 */

/**
 * @typedef {object} Reply
 * @property {any} value
 * @property {Record<string, Uint8Array<ArrayBuffer>>} files
 * @property {Refused} [refusal]
 */

/**
 * What the core calls.
 * @typedef {object} Host
 * @property {(share: number) => void} progress
 * @property {(folder: string, files: string) => void} keep
 * @property {(key: string, order: string) => string} run
 */

/** @param {WebAssembly.Module | ArrayBuffer} core */
export const startCore = (core) => start({ module_or_path: core });

/**
 * @param {Question} question
 * @param {Host} host
 * @returns {Reply}
 */
export function answer({ lang, request, files }, host) {
  Object.assign(globalThis, { mazetraceHost: host });
  const exchange = new Exchange();
  for (const { field, path, bytes } of files) exchange.add(field, path, bytes);
  const reply = JSON.parse(exchange.answer(lang, JSON.stringify(request)));
  const made = (reply.files ?? []).map((/** @type {string} */ name) => [name, exchange.take(name)]);
  exchange.free();
  return { ...reply, files: Object.fromEntries(made) };
}
