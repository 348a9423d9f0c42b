// As much of Node as a student's program uses, for one run. Whatever else it asks for makes the run unsupported,
// so that no failure of ours is taken for the program's.

import { format, inspect } from "node-inspect-extracted";

/** As for the command. */
const MAX_OUTPUT = 64 << 20;
/** The descriptor that the probes are given for their events. */
export const EVENTS = 3;

/** Thrown through the program to end it. */
export class Exit extends Error {}

/** @typedef {(...given: any[]) => unknown} Listener */

export class Node {
  /** By descriptor. */
  written = ["", "", "", ""];
  /** @type {"normal" | "failed" | "output" | "stack" | "unsupported" | null} Once it is set, nothing more is written. */
  end = null;
  /** @type {{due: number, act: () => unknown}[]} What runs after the main script. No time passes. */
  waiting = [];
  now = 0;

  /**
   * @param {string} stdin
   * @param {Map<string, string>} data The files in its folder.
   */
  constructor(stdin, data) {
    this.stdin = stdin;
    this.data = data;
    const [log, error] = [1, 2].map((stream) => (/** @type {unknown[]} */ ...values) => this.write(stream, `${format(...values)}\n`));
    const [stdout, stderr] = [1, 2].map((stream) => this.only("process.stdout", { write: (/** @type {unknown} */ text) => this.write(stream, String(text)), isTTY: undefined }));
    const exit = (status = 0) => this.exit(status ? "failed" : "normal");
    const process = this.only("process", { stdout, stderr, stdin: this.stream(), exit, argv: ["node", "main.js"], env: {}, platform: "linux", exitCode: 0 });
    const later = (/** @type {Listener} */ act, delay = 0, /** @type {unknown[]} */ ...given) => this.later(() => act(...given), delay);
    const lacking = ["Buffer", "setInterval", "clearTimeout", "queueMicrotask", "Promise", "fetch"].map((name) => [name, this.lacking(name)]);
    this.globals = {
      console: this.only("console", { log, info: log, debug: log, error, warn: error, clear() {} }),
      alert: log,
      process,
      global: globalThis,
      setTimeout: later,
      setImmediate: (/** @type {Listener} */ act) => later(act),
      ...Object.fromEntries(lacking),
    };
    /** @type {Record<string, object>} */
    this.modules = {
      fs: this.only("fs", { readFileSync: this.read.bind(this), writeSync: this.write.bind(this) }),
      util: this.only("util", { format, inspect }),
      readline: this.only("readline", { createInterface: () => this.lines() }),
      process,
    };
  }

  /**
   * @param {NonNullable<Node["end"]>} end
   * @returns {never}
   */
  exit(end) {
    this.end ??= end;
    throw new Exit();
  }

  /**
   * @param {string} name
   * @returns {never}
   */
  lack(name) {
    if (!this.end) this.written = ["", "", name, ""];
    this.exit("unsupported");
  }

  /** @param {string} name */
  lacking(name) {
    const lack = () => this.lack(name);
    return new Proxy(function () {}, { get: lack, apply: lack, construct: lack });
  }

  /**
   * @template {object} T
   * @param {string} name
   * @param {T} members
   * @returns {T}
   */
  only(name, members) {
    return new Proxy(members, { get: (_, key) => (key in members || typeof key === "symbol" ? Reflect.get(members, key) : this.lack(`${name}.${key}`)) });
  }

  /**
   * @param {number} stream
   * @param {string} text
   */
  write(stream, text) {
    if (this.end) return;
    this.written[stream] += text;
    if (this.written[stream].length >= MAX_OUTPUT) this.exit("output");
  }

  takeInput() {
    const text = this.stdin;
    this.stdin = "";
    return text;
  }

  /**
   * It gives text, which does all that a program does with a Buffer that it only turns into text.
   * @param {string | number} path
   */
  read(path) {
    if (path === 0 || path === "/dev/stdin") return this.takeInput();
    const text = this.data.get(String(path));
    if (text === undefined) throw new Error(`ENOENT: no such file or directory, open '${path}'`);
    return text;
  }

  /**
   * @param {() => unknown} act
   * @param {number} delay
   */
  later(act, delay = 0) {
    this.waiting.push({ due: this.now + delay, act });
    this.waiting.sort((first, second) => first.due - second.due);
  }

  finishWaiting() {
    for (let next = this.waiting.shift(); next; next = this.waiting.shift()) {
      this.now = next.due;
      next.act();
    }
  }

  /**
   * Something to which a program adds listeners.
   * @param {string} name
   * @param {object} members
   * @param {(tell: (event: string, text?: string) => void) => void} speak Called after the main script, if anyone listens.
   */
  emitter(name, members, speak) {
    /** @type {[string, Listener][]} */
    const listeners = [];
    const tell = (/** @type {string} */ event, /** @type {string=} */ text) => listeners.forEach(([own, listener]) => own === event && listener(text));
    const on = (/** @type {string} */ event, /** @type {Listener} */ listener) => {
      if (listeners.push([event, listener]) === 1) this.later(() => speak(tell));
      return emitter;
    };
    /** @type {object} */
    const emitter = this.only(name, { ...members, on });
    return emitter;
  }

  stream() {
    return this.emitter("process.stdin", { fd: 0, setEncoding() {}, resume() {} }, (tell) => {
      tell("data", this.takeInput());
      tell("end");
    });
  }

  lines() {
    const lines = this.takeInput().replace(/\n$/, "").split("\n");
    let isClosed = false;
    /** @type {(prompt: string, reply: Listener) => void} */
    const question = (prompt, reply) => {
      this.write(1, prompt);
      const line = lines.shift();
      if (line !== undefined) this.later(() => reply(line));
    };
    return this.emitter("readline", { question, close: () => (isClosed = true) }, (tell) => {
      while (lines.length && !isClosed) tell("line", lines.shift());
      tell("close");
    });
  }
}
