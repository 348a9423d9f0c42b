// Teach: an assignment in four steps, from setting the work to giving it back.

import { droppedFiles } from "../drop.js";
import { writeAddress } from "../link.js";
import { Course } from "./course.js";
import { AssignmentFile } from "./file.js";
import { Handing } from "./handing.js";
import { Marking } from "./marking.js";
import { Setting } from "./setting.js";

export class TeachPart {
  isRestored = false;

  /** @param {import("../explore/search.js").Search} search */
  constructor(search) {
    const show = () => this.show();
    this.search = search;
    this.course = new Course(show);
    this.handing = new Handing(search, this.course, show);
    this.setting = new Setting(search, this.course, (made) => this.handing.takeMade(made));
    this.marking = new Marking(this.course, () => (this.handing.isRefused = true));
    this.file = new AssignmentFile(this.course, this.marking, show);
    byId("forget").addEventListener("click", () => {
      if (!confirm(byId("forget").dataset.confirm)) return;
      this.setting.forget();
      this.course.forget();
    });
  }

  /** The assignment that is open. */
  show() {
    this.setting.task.stop();
    this.handing.show();
    this.marking.show();
  }

  /** @param {DataTransfer} dropped */
  takeDrop(dropped) {
    this.file.open(droppedFiles(dropped));
  }

  async enter() {
    writeAddress("teach");
    if (this.isRestored) return;
    this.isRestored = true;
    await this.setting.restore();
    await this.course.restore(this.search.state.maze);
  }

  leave() {}
}
