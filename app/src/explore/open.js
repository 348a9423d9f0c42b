// The dialog that opens a maze from a file or from pasted text.

import { control, dialog, form, given, onSubmit, tell, valuesOf } from "../dom.js";
import { DropField, droppedFiles, typed } from "../drop.js";
import { Engine, Refusal, Stopped } from "../engine.js";

export class OpenDialog {
  /** @param {(maze: import("./maze.js").Maze) => void} onOpen */
  constructor(onOpen) {
    this.onOpen = onOpen;
    this.engine = new Engine();
    this.box = dialog("open-dialog");
    this.form = form("open-form");
    this.file = new DropField("maze", () => this.file.files.length && this.open());
    byId("open-maze").addEventListener("click", () => this.box.showModal());
    onSubmit(this.form, () => this.open());
    control(this.form, "text").addEventListener("input", () => this.file.set([]));
    this.box.addEventListener("close", () => this.engine.stop());
  }

  /** @param {DataTransfer} dropped */
  async takeDrop(dropped) {
    await this.file.take(droppedFiles(dropped));
    if (!byId("maze-refusal").hidden) this.box.showModal();
  }

  /** @param {string} text */
  takeText(text) {
    control(this.form, "text").value = text;
    this.file.set([]);
    this.open();
  }

  /** A refusal brings up the dialog, with the file or the text still in it and the options that may settle it. */
  async open() {
    const values = valuesOf(this.form);
    const files = this.file.files.length ? this.file.files : [typed("maze", "maze.txt", String(values.text))];
    const request = { want: "open", ...given(values, ["wall", "start", "exit"]), case: Number(values.case) || null };
    document.body.ariaBusy = "true";
    try {
      this.onOpen((await this.engine.ask(request, { files })).value);
      this.box.close();
      this.form.reset();
      this.file.set([]);
    } catch (cause) {
      if (cause instanceof Stopped) return;
      if (!(cause instanceof Refusal)) throw cause;
      tell("maze-refusal", cause.message);
      if (cause.message.includes("--")) this.form.querySelector("details")?.setAttribute("open", "");
      if (!this.box.open) this.box.showModal();
    } finally {
      document.body.ariaBusy = null;
    }
  }
}
