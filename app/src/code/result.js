// What came of a program: the player on its calls, and for a maze solver or a lab its diagnosis.

import { input, one, parsed, tell } from "../dom.js";
import { offerFormats } from "../download.js";
import { asShown, closePlayer, player, startPlayer } from "../stage.js";

/**
 * `Examined` in `src/web/code.rs`.
 * @typedef {object} Examined
 * @property {string | null} run
 * @property {string | null} note
 * @property {{html: string, is_correct: boolean, has_fix: boolean, line: number | null} | null} diagnosis
 */

/** @typedef {Partial<import("../core.js").Question> & {request: {want?: string, source?: string}}} Asked */

export class ResultView {
  isShown = false;
  /** @type {{asked: Asked, examined: Examined} | null} */
  last = null;
  /** Where the player stands in each view. @type {Record<string, string>} */
  places = {};
  view = "run";

  /** @param {import("../task.js").Task} task */
  constructor(task) {
    this.task = task;
    this.box = byId("code-result");
    byId("result-views").addEventListener("change", () => this.draw());
    input("show-fix").addEventListener("change", () => task.run(() => this.askAgain()));
    offerFormats("code-formats", task, (shape) => ({
      stem: "main",
      reply: task.ask({ ...this.last?.asked.request, shape: asShown(shape) }, this.last?.asked),
    }));
  }

  enter() {
    this.isShown = true;
    this.draw();
  }

  leave() {
    this.clear();
    this.isShown = false;
  }

  clear() {
    if (this.isShown && player) this.places[this.view] = `step=${player.timeline.now}`;
    if (this.isShown) closePlayer();
    this.box.replaceChildren();
  }

  forget() {
    this.last = null;
    this.draw();
    this.places = {};
  }

  /** @param {string} text */
  compareWith(text) {
    byId("outdated").hidden = text === (this.last?.asked.request.source ?? text);
  }

  /**
   * Gives the line of the first mistake, if there is one.
   * @param {Asked} asked
   */
  async show(asked) {
    /** @type {Examined} */
    const examined = (await this.task.ask(asked.request, asked)).value;
    this.forget();
    this.last = { asked, examined };
    byId("outdated").hidden = true;
    const view = examined.diagnosis && !(examined.diagnosis.is_correct && examined.run) ? "diagnosis" : "run";
    /** @type {HTMLInputElement} */ (one(byId("result-views"), `[value=${view}]`)).checked = true;
    input("show-fix").checked = false;
    this.draw();
    byId("examined").focus({ preventScroll: true });
    byId("examined").scrollIntoView();
    return examined.diagnosis?.line;
  }

  async askAgain() {
    const { last } = this;
    if (!last) return;
    last.examined = (await this.task.ask({ ...last.asked.request, shows_fix: input("show-fix").checked }, last.asked)).value;
    this.draw();
  }

  draw() {
    this.clear();
    byId("examined").hidden = !this.last;
    if (!this.last || !this.isShown) return;
    const { run, note, diagnosis } = this.last.examined;
    this.view = one(byId("result-views"), ":checked").getAttribute("value") ?? "run";
    const isDiagnosis = this.view === "diagnosis";
    const feedback = parsed(diagnosis?.html ?? "");
    tell("code-note", note);
    byId("result-views").hidden = !run || !diagnosis || diagnosis.is_correct;
    byId("fix-choice").hidden = !isDiagnosis || !diagnosis?.has_fix;
    byId("code-downloads").hidden = isDiagnosis || !run;
    const shown = isDiagnosis ? feedback : parsed(run ?? "");
    byId("verdict").replaceChildren(one(feedback, ".headline") ?? one(shown, "p.result")?.cloneNode(true) ?? "");
    this.box.replaceChildren(shown);
    startPlayer(this.box, { place: () => this.places[this.view] ?? "", remember() {} });
  }
}
