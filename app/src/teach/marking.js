// From the download of answers to the class page, the feedback pages and the filled gradebook.

import { form, given, onSubmit, one, parsed, valuesOf } from "../dom.js";
import { preview, save } from "../download.js";
import { DropField } from "../drop.js";
import { keepForm } from "../store.js";
import { Task } from "../task.js";

export class Marking {
  /** @type {import("../core.js").Reply | null} */
  marked = null;

  /** @param {import("../explore/search.js").Search} search */
  constructor(search) {
    this.search = search;
    this.form = form("marking");
    this.task = new Task("marking");
    const field = (/** @type {string} */ name) => new DropField(name, () => this.changed());
    this.set = field("set");
    this.answers = field("answers");
    this.fields = [this.set, this.answers, field("gradebook"), field("merge")];
    this.form.addEventListener("change", ({ target }) => /** @type {HTMLInputElement} */ (target).name && this.changed());
    onSubmit(this.form, () => this.mark());
    this.offer("save-gradebook", () => this.marked?.value.gradebook);
    this.offer("save-scores", () => "scores.csv");
    this.offer("save-results", () => "results.zip");
    byId("class-page").addEventListener("click", (event) => {
      const link = /** @type {Element} */ (event.target).closest("a")?.getAttribute("href");
      const page = link && this.marked?.files[decodeURIComponent(link)];
      if (!page) return;
      event.preventDefault();
      preview(page);
    });
  }

  /**
   * @param {string} id
   * @param {() => string} name
   */
  offer(id, name) {
    byId(id).addEventListener("click", () => this.marked && save(name(), this.marked.files[name()]));
  }

  async restore() {
    await Promise.all([keepForm(this.form), ...this.fields.map((field) => field.restore())]);
    this.changed();
  }

  forget() {
    for (const field of this.fields) field.set([]);
  }

  /**
   * A set that has just been made is ready for marking, unless answers to an earlier one are here.
   * @param {import("../core.js").Attachment} set
   */
  offerSet(set) {
    if (!this.answers.files.length) this.set.set([set]);
  }

  /** Marks never outlive the files that they came from. */
  changed() {
    this.task.stop();
    this.show(null);
    if (this.answers.files.length && (this.set.files.length || valuesOf(this.form).onMaze)) this.mark();
  }

  async mark() {
    const values = valuesOf(this.form);
    const request = {
      want: "marks",
      maze: values.onMaze ? this.search.state.maze : null,
      points: values.points ? Number(values.points) : null,
      ...given(values, ["column"]),
    };
    this.show(null);
    const refusal = await this.task.run(async () => this.show(await this.task.ask(request, { files: this.fields.flatMap(({ files }) => files) })));
    if (refusal?.field === "merge" || refusal?.message.includes("--")) this.form.querySelector("details")?.setAttribute("open", "");
  }

  /** @param {import("../core.js").Reply | null} marked */
  show(marked) {
    const page = parsed(marked?.value.html ?? "");
    this.marked = marked;
    byId("marked").hidden = !marked;
    byId("save-gradebook").hidden = !marked?.value.gradebook;
    one(byId("marked"), "p").textContent = marked ? [one(page, ".reading").textContent, ...marked.value.remarks].join("\n") : "";
    byId("class-page").replaceChildren(page);
  }
}
