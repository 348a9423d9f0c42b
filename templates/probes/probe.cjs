// What the probes in the copy of a student's JavaScript program call.
"use strict";

const { writeSync } = require("node:fs");
const { Grids } = require("./grids.cjs");
const { Lists, spell } = require("./values.cjs");

const MAX_MARKS = 5_000_000;

/**
 * The whole numbers in an argument: itself, or the parts of a pair or a point.
 * @param {[string, unknown]} argument
 */
function numbers([name, value]) {
  if (Number.isInteger(value)) return [`${name}=${value}`];
  if (typeof value !== "object" || value === null || (Array.isArray(value) && value.length !== 2)) return [];
  const fields = Object.entries(value).slice(0, 8);
  return fields.filter(([field, part]) => Number.isInteger(part) && /^\w+$/.test(field)).map(([field, part]) => `${name}.${field}=${part}`);
}

/** @param {unknown} value */
function describe(value) {
  if (value === undefined || value === null) return "n";
  if (typeof value === "boolean") return value ? "t" : "f";
  if (Number.isSafeInteger(value)) return String(value);
  return (Array.isArray(value) || typeof value === "string") && value.length === 0 ? "e" : "o";
}

/** The state of one run. */
class Probe {
  calls = 0;
  depth = 0;
  returned = 0;
  isCutOff = false;
  /** @type {number[]} */
  marks = [];
  room = MAX_MARKS;

  /**
   * @param {string[]} request
   * @param {number} events The descriptor of the file that it writes.
   */
  constructor(request, events) {
    const [maxCalls, maxDepth, seed, chosen, isTelling] = request[0].split(" ").map(Number);
    this.maxCalls = maxCalls;
    this.maxDepth = maxDepth;
    this.seed = seed;
    this.chosen = chosen;
    this.bits = request[1];
    this.events = isTelling ? 1 : events;
    this.lead = isTelling ? "\x1e" : "";
    this.lists = isTelling ? new Lists() : null;
    this.grids = new Grids(request.slice(2), (event) => this.write(event));
  }

  /** Park and Miller's generator, since that of JavaScript takes no seed. */
  random() {
    this.seed = (this.seed * 48271) % 2147483647;
    return this.seed / 2147483647;
  }

  /** @type {(site: number, grid: unknown) => unknown} */
  grid(site, grid) {
    this.grids.offer(site, grid, this.depth > 0);
    return grid;
  }

  /** @type {(site: number, list: unknown, isAfter: number) => void} */
  board(site, list, isAfter) {
    const event = this.lists?.event(site, list, isAfter);
    if (event) this.write(event);
  }

  /** @param {string} event */
  write(event) {
    const before = this.marks.length ? `${this.lead}P ${this.marks.splice(0).join(" ")}\n` : "";
    if (!this.isCutOff) writeSync(this.events, `${before}${this.lead}${event}\n`);
  }

  /** @param {number} mark */
  at(mark) {
    if (this.depth && this.room) {
      this.marks.push(mark);
      if (!--this.room) this.write("X");
    }
    return mark;
  }

  /** @type {(mark: number, value: unknown) => unknown} */
  test(mark, value) {
    this.at(mark + (value ? 2 : 1));
    return value;
  }

  /** @param {number} edit */
  on(edit) {
    return edit === this.chosen;
  }

  /** @param {number} index */
  bit(index) {
    return this.bits[index] === "1";
  }

  /** @type {(index: number, text: string, first: number, second: number) => string} */
  text(index, text, first, second) {
    const pair = [second, first].map((code) => String.fromCodePoint(code));
    return [...text].map((char) => (pair.includes(char) ? pair[Number(this.bit(index++))] : char)).join("");
  }

  /** @type {(number: number, args: Record<string, unknown>) => number} */
  enter(number, args) {
    // The program has caught the error below, and could go on for ever.
    if (this.isCutOff) process.exit(0);
    if (this.calls === this.maxCalls || this.depth === this.maxDepth) {
      this.write(this.calls === this.maxCalls ? "B" : "D");
      this.isCutOff = true;
      throw new Error("mazetrace has cut the run off");
    }
    this.depth++;
    const given = Object.entries(args);
    const told = this.lists ? given.map(([name, value]) => `\t${name}=${spell(value)}`).join("") : ` ${given.flatMap(numbers).join(" ")}`;
    this.write(`E ${++this.calls} ${number}${told}`);
    return this.calls;
  }

  /** @type {(call: number, line: number, value: unknown) => unknown} */
  give(call, line, value) {
    this.returned = call;
    this.write(`R ${call} ${line}${this.lists ? `\t${spell(value)}` : ` ${describe(value)}`}`);
    return value;
  }

  /** @param {number} call */
  leave(call) {
    this.depth--;
    if (this.returned !== call) this.write(`L ${call}`);
  }
}

module.exports = { Probe };
