// Step 3 of Teach: from the download of answers to a marked class.

import { control, form, onSubmit, word } from "../dom.js";
import { DropField, typed } from "../drop.js";
import { Refusal } from "../engine.js";
import { Task } from "../task.js";
import { Marked } from "./marked.js";
import { Results } from "./programs.js";
import { Question } from "./question.js";

/** @typedef {import("../core.js").Attachment} Attachment */

/** Its fields, with the options that are about the files of each. */
const OPTIONS = { answers: [], gradebook: ["column", "list", "overwrite"], merge: ["ignore-column"] };
/** After the last key, in milliseconds. */
const PAUSE = 300;

export class Marking {
  /**
   * @param {import("./course.js").Course} course
   * @param {() => void} onSetRefused
   */
  constructor(course, onSetRefused) {
    this.course = course;
    this.onSetRefused = onSetRefused;
    this.form = form("marking");
    this.task = new Task("marking");
    this.question = new Question("marking", () => this.changed());
    this.marked = new Marked(course, () => this.applyDecisions());
    this.results = new Results(course.current.id);
    this.fields = Object.entries(OPTIONS).map(([name, options]) => {
      /** @type {DropField} */
      const field = new DropField(name, () => {
        this.question.forget(options);
        this.changed({ [name]: field.files });
      });
      return field;
    });
    control(this.form, "points").addEventListener("change", () => this.changed());
    onSubmit(this.form, () => {
      // What could not be judged is tried again.
      this.results = new Results(course.current.id);
      this.mark();
    });
    byId("overwrite").addEventListener("click", () => this.question.answer("overwrite", true));
    // No column has an empty name, so the core asks.
    byId("other-column").addEventListener("click", () => this.mark({ column: " " }));
  }

  /** The assignment that is open. */
  show() {
    const { current, files } = this.course;
    for (const field of this.fields) field.show(files[field.field]);
    control(this.form, "points").value = String(current.points ?? "");
    this.question.show(current.answered);
    this.results = new Results(current.id);
    this.markIfReady();
  }

  /** @param {import("./assignments.js").Files} [files] */
  changed(files) {
    const field = control(this.form, "points");
    const points = field.value && field.reportValidity() ? Number(field.value.replace(",", ".")) : null;
    this.course.change({ answered: this.question.answered, points }, files);
    this.markIfReady();
  }

  /** Marks never outlive the files that they came from. */
  markIfReady() {
    const { current, files, isSet } = this.course;
    this.task.stop();
    this.marked.show(null);
    if (isSet && (files.answers.length || files.merge.length || current.reviews.length)) this.mark();
  }

  /**
   * @param {Attachment[]} merge The marks file.
   * @param {object} more
   * @param {AbortSignal} signal
   */
  async ask(merge, more, signal) {
    const { id: identity, maze, points, answered } = this.course.current;
    const [{ set, answers, gradebook }, results] = [this.course.files, this.results];
    await results.loaded;
    for (;;) {
      signal.throwIfAborted();
      const request = { want: "marks", identity, maze, points, results: results.texts, ...answered, ...more };
      const reply = await this.task.ask(request, { files: [...set, ...answers, ...gradebook, ...merge] });
      if (!reply.value.pending) return reply;
      await results.complete(reply, this.task, signal);
    }
  }

  /** @param {object} [more] Options for this once. */
  async mark(more = {}) {
    this.marked.show(null);
    this.question.ask(null);
    const refusal = await this.task.run(async (signal) => this.marked.show(await this.ask(this.course.files.merge, more, signal)));
    if (refusal?.field === "set") this.onSetRefused();
    this.question.ask(refusal);
    if (refusal?.question?.option === "points") control(this.form, "points").focus();
    if (this.marked.desk?.unapplied().length) this.applyDecisions();
  }

  /** The review's marks file, if the teacher has decided anything there. It has all that their own had. */
  decisions() {
    const { desk } = this.marked;
    if (!this.course.current.reviews.length) return null;
    if (!desk) throw new Refusal({ message: word("markFirst") });
    return [typed("merge", "marks.csv", desk.marksFile())];
  }

  applyDecisions() {
    const { desk } = this.marked;
    const { reviews } = this.course.current;
    if (!desk) return;
    if (!reviews.includes(desk.kept.prefix)) this.course.change({ reviews: [...reviews, desk.kept.prefix] });
    this.task.stop();
    this.marked.outdate();
    const applying = new Promise((done) => setTimeout(done, PAUSE)).then(async () => {
      if (this.marked.upToDate !== applying || this.marked.desk !== desk) return;
      await this.task.run(async (signal) => this.marked.update(await this.ask(this.decisions() ?? [], { "ignore-column": [] }, signal)));
    });
    this.marked.upToDate = applying;
  }
}
