// An assignment as one file, to keep or to take to another computer. `src/web/assignment_file.rs` has its format.

import { input } from "../dom.js";
import { save } from "../download.js";
import { pickedFiles, readFiles } from "../drop.js";
import { Task } from "../task.js";
import { FIELDS } from "./assignments.js";

/** The fields that a set is made from. */
const OF_MAKING = ["roster", "solution", "tests"];

export class AssignmentFile {
  /**
   * @param {import("./course.js").Course} course
   * @param {import("./marking.js").Marking} marking
   * @param {() => void} onOpen
   */
  constructor(course, marking, onOpen) {
    this.course = course;
    this.marking = marking;
    this.onOpen = onOpen;
    this.task = new Task("assignment");
    byId("save-assignment").addEventListener("click", () => this.task.run(() => this.save()));
    input("open-assignment").addEventListener("change", () => this.open(pickedFiles(input("open-assignment"))));
  }

  /** The teacher's decisions go into it as its marks file. */
  async save() {
    const { name, points, maze, made, answered } = this.course.current;
    const decisions = this.marking.decisions();
    const files = Object.values({ ...this.course.files, ...(decisions && { merge: decisions }) }).flat();
    const request = { want: "pack", name, points, maze, made, answered: { ...answered, ...(decisions && { "ignore-column": undefined }) } };
    save(this.course.fileName(".mazetrace.zip"), (await this.task.ask(request, { files })).files.download);
  }

  /**
   * It becomes another assignment, so that an old file never writes over newer work.
   * @param {Promise<import("../drop.js").Chosen[]>} finding
   */
  open(finding) {
    this.task.run(async () => {
      const chosen = await readFiles("saved", finding);
      if (!chosen.length) return;
      const { value, files } = await this.task.ask({ want: "unpack" }, { files: chosen });
      const attachments = Object.entries(files).map(([name, bytes]) => ({ field: name.split("/")[0], path: name.replace(/^[^/]*\//, ""), bytes }));
      const keptUnder = (/** @type {string} */ name) => attachments.filter(({ field }) => (OF_MAKING.includes(field) ? "made" : field) === name);
      await this.course.open();
      this.course.suggestName(value.name);
      this.course.change({ ...value, name: this.course.current.name }, Object.fromEntries(FIELDS.map((name) => [name, keptUnder(name)])));
      this.onOpen();
    });
  }
}
