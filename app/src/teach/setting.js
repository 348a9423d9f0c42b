// Step 1 of Teach: the form that makes worksheets, a quiz or a lab.

import { SETTINGS } from "../code/part.js";
import { all, control, form, freshSeed, given, onSubmit, one, partsOf, valuesOf } from "../dom.js";
import { DropField, typed } from "../drop.js";
import { preparePython } from "../run/sandbox.js";
import { keep, keepForm, recall } from "../store.js";
import { Task } from "../task.js";
import { make } from "./making.js";
import { Question } from "./question.js";

/** @typedef {import("../core.js").Attachment} Attachment */
/** @typedef {import("../dom.js").Values} Values */

/**
 * @typedef {object} Made
 * @property {string} name What to call it, if the teacher has not said.
 * @property {Uint8Array<ArrayBuffer>} zip
 * @property {import("./assignments.js").Making} making
 * @property {Attachment[]} files What it was made from.
 */

/**
 * An earlier version kept whether an exercise is ticked under its bare name, and "wall" is now another field.
 * @param {Values} kept
 */
function withMazeExercises(kept) {
  const isExercise = (/** @type {string} */ name) => typeof kept[name] === "boolean" && document.getElementsByName(`maze-${name}`).length > 0;
  return Object.fromEntries(Object.entries(kept).map(([name, value]) => [isExercise(name) ? `maze-${name}` : name, value]));
}

export class Setting {
  saveForm = async () => {};
  isPractice = false;

  /**
   * @param {import("../explore/search.js").Search} search
   * @param {import("./course.js").Course} course
   * @param {(made: Made) => Promise<void>} onMade
   */
  constructor(search, course, onMade) {
    this.search = search;
    this.course = course;
    this.onMade = onMade;
    this.form = form("sheets");
    this.task = new Task("sheets");
    this.question = new Question("sheets", () => (this.question.answered.list ? this.submit() : this.changed()));
    this.fields = Object.fromEntries(["roster", "solution", "tests"].map((name) => [name, new DropField(name, () => this.takeFiles(name))]));
    this.form.addEventListener("input", ({ target }) => this.question.box.contains(/** @type {Node} */ (target)) || this.changed());
    onSubmit(this.form, (button) => {
      // A button that answers a refusal submits what was asked for before.
      if (button) this.isPractice = button === "practice";
      this.submit();
    });
  }

  async restore() {
    this.saveForm = await keepForm(this.form, withMazeExercises);
    // A seed is for one set. Kept, it would give next week's sheets this week's mazes.
    control(this.form, "seed").value = "";
    for (const [name, field] of Object.entries(this.fields)) field.show((await recall(`files ${name}`)) ?? []);
    this.draw();
    this.showOptionsInForce();
  }

  /** An option that was set last time is not left out of sight. */
  showOptionsInForce() {
    const more = /** @type {HTMLDetailsElement} */ (one(this.form, "details"));
    const isUnusual = (/** @type {HTMLInputElement} */ each) =>
      each instanceof HTMLSelectElement ? each.selectedIndex > 0 : each.checked !== each.defaultChecked || (each.type !== "checkbox" && each.value !== "");
    more.open ||= Boolean(more.querySelector(".filled")) || /** @type {HTMLInputElement[]} */ (all(more, "[name]:enabled")).some(isUnusual);
  }

  forget() {
    this.form.reset();
    this.saveForm();
    for (const field of Object.values(this.fields)) field.set([]);
  }

  /** @param {string} name */
  takeFiles(name) {
    keep(`files ${name}`, this.fields[name].files);
    if (name === "roster") this.question.show({});
    this.changed();
  }

  changed() {
    const before = this.form.dataset.kind;
    this.task.stop();
    this.draw();
    if (this.form.dataset.kind === before) return;
    this.showOptionsInForce();
    if (["quiz", "lab"].includes(this.form.dataset.kind ?? "")) preparePython();
  }

  /** Each part of the form names in `data-for` the kinds of work that it is about, and counts for no other. */
  draw() {
    const { kind, subject, names } = valuesOf(this.form);
    this.form.dataset.kind = String(kind);
    for (const part of all(this.form, "[data-for]")) part.hidden = !part.dataset.for?.split(" ").includes(String(kind));
    byId("own-program").hidden = Boolean(subject);
    byId("bundled-language").hidden = !subject;
    byId("without-roster").hidden = this.fields.roster.files.length > 0;
    for (const each of all(this.form, "[name], [type=file], [data-for] > button")) each.toggleAttribute("disabled", Boolean(each.closest("#sheets [hidden]")));
    control(this.form, "count").disabled ||= Boolean(String(names).trim());
  }

  async submit() {
    this.question.ask(await this.task.run((signal) => this.make(signal)));
  }

  /** @param {Values} values */
  files({ kind, subject, names }) {
    const { roster, solution, tests } = this.fields;
    const pasted = String(names).trim();
    const list = roster.files.length || !pasted ? roster.files : [typed("roster", "class.csv", pasted)];
    return [...(kind === "lab" ? [] : list), ...(kind === "maze" ? [] : [...(subject ? [] : solution.files), ...tests.files])];
  }

  /** @param {Values} values */
  request(values) {
    // Students have this page too. With a seed that they could guess, they could make their own key.
    const seed = values.seed === "" ? freshSeed() : Number(values.seed);
    const subject = { bundled: values.subject || null, language: values.language };
    // A bundled exercise has its own.
    const own = values.subject ? { "first-call": "", stdin: "", task: "" } : values;
    const inputs = { first_calls: partsOf(own["first-call"], /\n/), stdin: partsOf(own.stdin, /\n\s*\n/) };
    const ticked = (/** @type {string} */ mark) => all(this.form, `[${mark}]:checked:enabled`).map((box) => box.getAttribute(mark));
    if (values.kind === "lab") {
      const rules = { checks: ticked("data-check"), any_order: values["any-order"], most_calls: Number(values["most-calls"]) || null };
      const settings = { ...given(values, SETTINGS), ...inputs, ...rules, seed };
      return { want: "lab", subject, settings, title: this.course.current.name || null, task: String(own.task).trim() || null };
    }
    const quiz = { subject, inputs, calls: String(values.calls).trim() || null, may_repeat: values["repeat-inputs"] };
    const maze = values.mazes === "shared" ? this.search.state.maze : null;
    return {
      want: "sheets",
      count: Number(values.count),
      seed,
      ...this.question.answered,
      ...(values.kind === "quiz" ? { quiz, code: "pseudocode" } : { maze, order: values.order, code: values.code }),
      paper: values.paper,
      exercises: ticked("data-exercise"),
      is_practice: this.isPractice,
    };
  }

  /** @param {AbortSignal} signal */
  async make(signal) {
    const values = valuesOf(this.form);
    const [lang, request, files] = [document.documentElement.lang, this.request(values), this.files(values)];
    const { value, files: made } = await make({ lang, request }, files, this.task, signal);
    const kind = this.form.dataset[request.want === "sheets" && this.isPractice ? "practice" : String(values.kind)];
    const name = [kind, value.about, new Date().toLocaleDateString("sv")].filter(Boolean).join(" ");
    control(this.form, "seed").value = "";
    await this.onMade({ name, zip: made.zip, making: { lang, request, lines: value.lines }, files });
  }
}
