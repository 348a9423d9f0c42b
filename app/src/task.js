// Work that may take a while: its progress, its Stop button, and its refusal beside the field that it is about.

import { all, one, word } from "./dom.js";
import { Engine, Refusal, Stopped } from "./engine.js";
import { refuse } from "./refusal.js";

export class Task {
  /**
   * @param {string} name The beginning of the ids of its elements.
   * @param {Engine} engine
   */
  constructor(name, engine = new Engine()) {
    this.name = name;
    this.engine = engine;
    this.box = byId(`${name}-working`);
    this.stopping = new AbortController();
    this.stopped = byId(`${name}-stopped`);
    one(this.box, "button").addEventListener("click", () => {
      this.stop();
      this.stopped.hidden = false;
    });
  }

  stop() {
    this.stopped.hidden = true;
    this.stopping.abort(new Stopped());
    this.engine.stop();
  }

  /**
   * @param {string} text
   * @param {number} [share] From 0 to 1, if it is known.
   */
  show(text, share) {
    one(this.box, "span").textContent = text;
    if (share === undefined) one(this.box, "progress").removeAttribute("value");
    else one(this.box, "progress").setAttribute("value", String(share));
  }

  /**
   * @param {object} request
   * @param {Partial<import("./core.js").Question>} [more]
   */
  ask(request, more) {
    return this.engine.ask(request, { ...more, onProgress: (share) => this.show(word("working"), share) });
  }

  /**
   * Ends whatever it was doing. Gives the refusal, if there is one.
   * @param {(signal: AbortSignal) => Promise<unknown>} work
   */
  async run(work) {
    this.stop();
    const own = (this.stopping = new AbortController());
    for (const old of all(this.box.closest("form, .toolbar, section") ?? this.box, ".refusal")) refuse(old.id);
    this.show(word("working"));
    this.box.hidden = false;
    try {
      await work(own.signal);
      return null;
    } catch (cause) {
      if (cause instanceof Stopped) return null;
      if (!(cause instanceof Refusal)) throw cause;
      refuse(`${cause.field ?? this.name}-refusal`, cause);
      return cause;
    } finally {
      if (own === this.stopping) this.box.hidden = true;
    }
  }
}
