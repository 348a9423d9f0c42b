// Spells values and lists for a run that tells them. `src/program/tell/mod.rs` describes its events.
// No code of the student's runs to spell a value, since it might change something or recur.
"use strict";

const { inspect } = require("node:util");

const MAX_TEXT = 81;
const MAX_LISTS = 16;
const MAX_CELLS = 10_000;
const ALL_CELLS = 8_000_000;
const ONE_LINE = { breakLength: Infinity, compact: true, customInspect: false, depth: 2, maxArrayLength: 30, maxStringLength: MAX_TEXT };

/** @param {unknown} value */
function spell(value) {
  if (typeof value === "number") return String(value);
  // Node names what it leaves out, as in `[Object]`.
  const whole = inspect(value, ONE_LINE).replace(/(?<=[:,[] )\[[A-Z]\w*\]/g, "…");
  return (typeof value === "string" ? whole : whole.replace(/\[ /g, "[").replace(/ \]/g, "]")).replace(/\s*\n\s*/g, " ").slice(0, MAX_TEXT);
}

/** @type {(value: unknown) => boolean} */
function isList(value) {
  return Array.isArray(value) || ArrayBuffer.isView(value);
}

class Lists {
  /** @type {unknown[]} */
  seen = [];
  room = ALL_CELLS;

  /**
   * The event that shows a list, if one is due.
   * @param {number} site
   * @param {any} list
   * @param {number} isAfter
   */
  event(site, list, isAfter) {
    const isNew = !this.seen.includes(list);
    if (!isList(list) || list.length > MAX_CELLS || this.room < 0 || (isNew ? this.seen.length === MAX_LISTS : !isAfter)) return null;
    /** @type {unknown[][]} */
    const rows = list.length && list.every(isList) ? list : [list];
    const size = rows.reduce((sum, row) => sum + row.length, 0);
    if (size > MAX_CELLS) return null;
    if (isNew) this.seen.push(list);
    this.room -= size;
    if (this.room < 0) return "Y";
    return `G ${site} ${this.seen.indexOf(list)}\t${rows.map((row) => Array.from(row, spell).join("\x1f")).join("\t")}`;
  }
}

module.exports = { Lists, spell };
