// The set of the open assignment: how it comes in, and step 2 of Teach, in which it goes to the students.

import { all, input, one } from "../dom.js";
import { preview, print, save } from "../download.js";
import { DropField } from "../drop.js";
import { Task } from "../task.js";
import { withSameSet } from "./assignments.js";
import { make } from "./making.js";

/** @typedef {import("../core.js").Attachment} Attachment */

export class Handing {
  /** Whether the core could not use the set. */
  isRefused = false;

  /**
   * @param {import("../explore/search.js").Search} search
   * @param {import("./course.js").Course} course
   * @param {() => void} onChange
   */
  constructor(search, course, onChange) {
    this.course = course;
    this.onChange = onChange;
    this.task = new Task("handing");
    this.field = new DropField("set", () => this.takeSet(this.field.files));
    input("on-maze").addEventListener("change", () => {
      const maze = input("on-maze").checked ? structuredClone(search.state.maze) : null;
      if (maze) course.suggestName(`${search.stem()} ${new Date().toLocaleDateString("sv")}`);
      course.change({ maze });
      onChange();
    });
    /** @type {(id: string, act: () => Promise<void>) => void} */
    const onClick = (id, act) => byId(id).addEventListener("click", () => this.task.run(act));
    onClick("save-for-students", async () => save(course.fileName(".html"), await this.forStudents()));
    onClick("save-starter", async () => save(course.fileName("-starter.zip"), await this.forStudents()));
    onClick("see-sheet", async () => preview(await this.forStudents()));
    byId("save-sheets").addEventListener("click", () => save(course.fileName("-teacher.zip"), course.files.set[0].bytes));
    for (const button of all(byId("handing"), "[data-print]")) {
      button.addEventListener("click", () => this.task.run((signal) => this.print(button.dataset.print ?? "", signal)));
    }
  }

  /**
   * Another set is another assignment, unless the one that is open has none that works.
   * @param {Attachment[]} set
   */
  async takeSet(set) {
    const { course } = this;
    const known = await withSameSet(course.assignments, set);
    if (known) return course.open(known);
    if (course.isSet && !this.isRefused) await course.open();
    course.suggestName(set[0].path.split("/")[0].replace(/(-teacher)?\.zip$/i, ""));
    course.change({ made: null }, { set, made: [] });
    this.onChange();
  }

  /**
   * A set that has just been made takes over no answers that were dropped here before.
   * @param {import("./setting.js").Made} made
   */
  async takeMade({ name, zip, making, files }) {
    const { course } = this;
    if (course.isSet || Object.values(course.files).flat().length) await course.open();
    course.suggestName(name);
    course.change({ made: making }, { set: [{ field: "set", path: course.fileName("-teacher.zip"), bytes: zip }], made: files });
    this.onChange();
    byId("made").focus();
  }

  async show() {
    const { current, files, isSet } = this.course;
    const { maze, made } = current;
    this.isRefused = false;
    this.field.show(files.set);
    byId("part-teach").classList.toggle("is-set", isSet);
    byId("part-teach").classList.toggle("is-made", Boolean(made));
    byId("part-teach").dataset.kind = "";
    input("on-maze").checked = Boolean(maze);
    byId("without-set").hidden = files.set.length > 0 && !maze;
    one(byId("without-set"), "b").textContent = maze ? `(${maze.origin?.name ?? maze.rows.join("/").slice(0, 40)})` : "";
    byId("made").hidden = !made;
    one(byId("made"), "p").textContent = made?.lines.join("\n") ?? "";
    this.task.stop();
    if (!files.set.length) return;
    const refusal = await this.task.run(async () => {
      byId("part-teach").dataset.kind = (await this.task.ask({ want: "handing" }, { files: files.set })).value ?? "";
    });
    this.isRefused ||= Boolean(refusal);
  }

  async forStudents() {
    return (await this.task.ask({ want: "handing", wants_file: true }, { files: this.course.files.set })).files.download;
  }

  /**
   * @param {string} which
   * @param {AbortSignal} signal
   */
  async print(which, signal) {
    const { current, files } = this.course;
    if (!current.made) return;
    const request = { ...current.made.request, is_for_print: true };
    print((await make({ ...current.made, request }, files.made, this.task, signal)).files[which]);
  }
}
