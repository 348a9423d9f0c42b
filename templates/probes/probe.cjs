// Loaded before a student's JavaScript program. The probes in its copy call these functions.
"use strict";

const { openSync, writeSync } = require("node:fs");

const events = openSync(process.env.MAZETRACE_EVENTS ?? "", "a");
const bits = process.env.MAZETRACE_MAZE ?? "";
const [maxCalls, maxDepth] = [process.env.MAZETRACE_CALLS, process.env.MAZETRACE_DEPTH].map(Number);
let [calls, depth, returned] = [0, 0, 0];

/** @param {string} line */
function write(line) {
  writeSync(events, `${line}\n`);
}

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

const probe = {
  /** @param {number} index */
  bit: (index) => bits[index] === "1",

  /** @type {(index: number, text: string, first: number, second: number) => string} */
  text(index, text, first, second) {
    const pair = [second, first].map((code) => String.fromCodePoint(code));
    return [...text].map((char) => (pair.includes(char) ? pair[Number(probe.bit(index++))] : char)).join("");
  },

  /** @type {(number: number, args: Record<string, unknown>) => number} */
  enter(number, args) {
    if (calls === maxCalls || depth === maxDepth) {
      write(calls === maxCalls ? "B" : "D");
      process.exit(0);
    }
    depth++;
    write(`E ${++calls} ${number} ${Object.entries(args).flatMap(numbers).join(" ")}`);
    return calls;
  },

  /** @type {(call: number, line: number, value: unknown) => unknown} */
  give(call, line, value) {
    returned = call;
    write(`R ${call} ${line} ${describe(value)}`);
    return value;
  },

  /** @param {number} call */
  leave(call) {
    depth--;
    if (returned !== call) write(`L ${call}`);
  },
};

Object.defineProperty(globalThis, "_mazetrace_", { value: probe });
// A program that was tried in a browser may show its answer so.
Object.assign(globalThis, { alert: console.log });
