// The dialog that opens a maze from a file or from pasted text.
// Its options are for the maze that is in it, and are never used for one that comes while it is closed.

import { control, dialog, form, given, onSubmit, textOf, valuesOf } from "../dom.js";
import { DropField, droppedFiles, typed } from "../drop.js";
import { Engine, Refusal, Stopped } from "../engine.js";
import { FoldedOptions } from "../folded.js";
import { refuse } from "../refusal.js";

/** How a run that the command has saved begins. */
const SAVED_RUN = /^\s*\{\s*"format":\s*"mazetrace-(trace|calls)"/;

export class OpenDialog {
  /** @type {(files: import("../core.js").Attachment[]) => void} */
  onSavedRun = () => {};

  /** @param {(opened: {maze: import("./maze.js").Maze, reading: string}) => void} onOpen */
  constructor(onOpen) {
    this.onOpen = onOpen;
    this.engine = new Engine();
    this.box = dialog("open-dialog");
    this.form = form("open-form");
    this.options = new FoldedOptions("reading-options");
    this.file = new DropField("maze", () => this.file.files.length && this.open());
    byId("open-maze").addEventListener("click", () => this.box.showModal());
    byId("close-open").addEventListener("click", () => this.box.close());
    onSubmit(this.form, () => this.open());
    control(this.form, "text").addEventListener("input", () => this.file.set([]));
    this.box.addEventListener("close", () => this.closed());
  }

  closed() {
    this.engine.stop();
    if (!this.file.files.length && !control(this.form, "text").value.trim()) this.clear();
  }

  clear() {
    this.form.reset();
    this.file.set([]);
    this.options.show();
  }

  /** @param {DataTransfer} dropped */
  async takeDrop(dropped) {
    if (!this.box.open) this.clear();
    await this.file.take(droppedFiles(dropped));
    if (!byId("maze-refusal").hidden) this.box.showModal();
  }

  /** @param {string} text */
  takeText(text) {
    if (!this.box.open) this.clear();
    control(this.form, "text").value = text;
    this.file.set([]);
    this.open();
  }

  /** A refusal brings up the dialog, with the file or the text still in it and the options that may settle it. */
  async open() {
    const values = valuesOf(this.form);
    const files = this.file.files.length ? this.file.files : [typed("maze", "maze.txt", String(values.text))];
    if (SAVED_RUN.test(textOf(files[0].bytes.subarray(0, 100)))) {
      this.box.close();
      this.clear();
      return this.onSavedRun(files);
    }
    const request = { want: "open", ...given(values, ["wall", "start", "exit"]), case: Number(values.case) || null };
    document.body.ariaBusy = "true";
    try {
      this.onOpen((await this.engine.ask(request, { files })).value);
      this.box.close();
      this.clear();
    } catch (cause) {
      if (cause instanceof Stopped) return;
      if (!(cause instanceof Refusal)) throw cause;
      if (!this.box.open) this.box.showModal();
      refuse("maze-refusal", cause);
    } finally {
      document.body.ariaBusy = null;
    }
  }
}
