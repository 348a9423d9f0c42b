// The maze and the solver that Explore and Compare share, with their history and the bar that changes them.

import { closeMenu, control, form, freshSeed, given, input, onSubmit, setValues, tell, valuesOf, word } from "../dom.js";
import { firstEngine } from "../engine.js";
import { refuse } from "../refusal.js";
import { keepInTab, recall, recallInTab, revise } from "../store.js";
import { Task } from "../task.js";
import { areAlike, asFields, emptyRoom, ofFields } from "./maze.js";
import { OpenDialog } from "./open.js";

/** As the command's options are named. */
const SOLVER_FIELDS = ["order", "mistake", "checks", "marks", "goal", "solver", "axes"];
/** A form of the solver, which is listed among the mistakes too, since that is where a teacher looks for it. */
const EXIT_FIRST = "exit-first";
const MAX_UNDONE = 200;
/** A larger maze is stored without its history. */
const MAX_CELLS_IN_HISTORY = 10_000;

/** @typedef {import("./maze.js").Maze} Maze */
/** @typedef {{maze: Maze, solver: Record<string, string>}} State The solver has only what the user has chosen. */
/** @typedef {"drawn" | "solver" | "opened"} Change */

/** @type {(first: State, second: State) => boolean} */
function areSameRun(first, second) {
  const [one, other] = [first, second].map(({ solver }) => String(Object.entries(solver).sort()));
  return one === other && areAlike(first.maze, second.maze);
}

export class Search {
  /** @type {State} */
  state = { maze: emptyRoom([1, 1]), solver: {} };
  /** @type {State[]} */
  past = [];
  /** @type {State[]} */
  future = [];
  /** The state in the storage, when this tab last read or wrote it. @type {State | undefined} */
  stored;
  /** Where the player stands, as it spells that. */
  place = "";
  /** @type {(change: Change) => void} */
  onChange = () => {};

  constructor() {
    /** For all but the player, which has an engine to itself. */
    this.task = new Task("search");
    /** @type {Maze[]} */
    this.bundledMazes = JSON.parse(byId("bundled-mazes").textContent ?? "");
    this.opener = new OpenDialog(({ maze, reading }) => {
      this.change({ maze }, "opened");
      tell("reading", reading);
    });
    const [bundled, solver, recipe] = [input("bundled"), form("solver"), form("generate")];
    bundled.addEventListener("change", () => this.task.run(async () => this.change({ maze: await this.bundled(bundled.value) }, "opened")));
    solver.addEventListener("change", ({ target }) => {
      const { name, value } = /** @type {HTMLSelectElement} */ (target);
      this.choose({ [name]: value });
    });
    solver.addEventListener("reset", (event) => {
      event.preventDefault();
      this.change({ solver: {} }, "solver");
    });
    onSubmit(recipe, (button) => this.task.run(() => this.make(button)));
  }

  /** A new tab goes on from the latest maze of any tab, and a reloaded one from its own. */
  async restore() {
    const [kept, own] = [await recall("search"), recallInTab("search")];
    Object.assign(this, kept ?? { state: { maze: await this.bundled("classic", firstEngine), solver: {} } });
    this.stored = kept?.state;
    if (own && !areSameRun(own, this.state)) this.change(own, "opened");
    keepInTab("search", this.state);
  }

  save() {
    const isSmall = (/** @type {State} */ { maze }) => maze.rows.length * maze.rows[0].length <= MAX_CELLS_IN_HISTORY;
    keepInTab("search", this.state);
    revise("search", (/** @type {{state: State} | undefined} */ kept) => {
      if (kept && !(this.stored && areAlike(kept.state.maze, this.stored.maze))) this.rescue(kept.state);
      this.stored = this.state;
      return { state: this.state, past: this.past.filter(isSmall), future: this.future.filter(isSmall) };
    });
  }

  /**
   * Another tab's maze, which is about to be stored over, goes into the history behind this tab's last change.
   * @param {State} state
   */
  rescue(state) {
    const isKnown = [...this.past, this.state].some(({ maze }) => areAlike(maze, state.maze));
    if (!isKnown) this.past.splice(-1, 0, state);
  }

  /**
   * @param {string} name
   * @param {Pick<Task, "ask">} asked
   * @returns {Promise<Maze>}
   */
  async bundled(name, asked = this.task) {
    return (await asked.ask({ want: "open", bundled: name })).value.maze;
  }

  /** @param {string} kind */
  async make(kind) {
    const { loops, unsolvable } = valuesOf(form("generate"));
    const [rows, cols] = ["rows", "cols"].map((name) => control(form("generate"), name).valueAsNumber);
    const request = { want: "generate", rows, cols, loops, unsolvable, seed: freshSeed() };
    this.change({ maze: kind === "empty" ? emptyRoom([rows, cols]) : (await this.task.ask(request)).value }, "opened");
    closeMenu(form("generate"));
  }

  /** As the list shows it. */
  get mistake() {
    const { mistake, solver } = this.state.solver;
    return mistake ?? (solver === EXIT_FIRST ? solver : "");
  }

  /** @param {Record<string, string>} choices */
  choose(choices) {
    const solver = { ...this.state.solver, ...choices };
    if ("mistake" in choices && this.mistake === EXIT_FIRST) delete solver.solver;
    if (choices.mistake === EXIT_FIRST) Object.assign(solver, { solver: EXIT_FIRST, mistake: "" });
    // Each goal has the marks that are right for it, until others are chosen.
    if (choices.goal) delete solver.marks;
    this.change({ solver: given(solver, SOLVER_FIELDS) }, "solver");
  }

  /**
   * @param {Partial<State>} changed
   * @param {Change} change
   * @param {boolean} isSameStroke Whether undo takes it back together with the change before.
   */
  change(changed, change, isSameStroke = false) {
    if (!isSameStroke) this.past = [...this.past, this.state].slice(-MAX_UNDONE);
    this.future = [];
    this.become({ ...this.state, ...changed }, change);
  }

  /**
   * @param {State} state
   * @param {Change} change
   */
  become(state, change) {
    this.state = state;
    if (change === "opened") this.place = "";
    if (change === "opened") tell("reading");
    refuse("search-refusal");
    this.onChange(change);
    this.save();
  }

  /**
   * @param {State[]} from
   * @param {State[]} to
   */
  travel(from, to) {
    const state = from.pop();
    if (!state) return;
    to.push(this.state);
    this.become(state, "drawn");
  }

  undo() {
    this.travel(this.past, this.future);
  }

  redo() {
    this.travel(this.future, this.past);
  }

  /** What a request says about the run. */
  request() {
    return { maze: this.state.maze, ...this.state.solver };
  }

  /** The name of the maze, if it is a bundled one that has not been changed. A user's file may have such a name too. */
  bundledName() {
    const { maze } = this.state;
    const name = maze.origin?.name ?? "";
    return this.bundledMazes.some((each) => each.origin?.name === name && areAlike(each, maze)) ? name : "";
  }

  /** What downloads are named after. */
  stem() {
    return this.state.maze.origin?.name.replace(/\.[^.]*$/, "") || "maze";
  }

  /** @param {Record<string, string>} [settled] The style that has run, where the core has told it. */
  draw(settled = {}) {
    input("bundled").value = this.bundledName();
    const order = settled.order ?? this.state.solver.order;
    const orders = /** @type {HTMLSelectElement} */ (form("solver").elements.namedItem("order"));
    // A link may name an order of fewer than four directions.
    if (order && ![...orders.options].some(({ value }) => value === order)) orders.add(new Option(order));
    for (const each of form("solver").querySelectorAll("select")) each.selectedIndex = 0;
    setValues(form("solver"), { ...this.state.solver, ...settled, mistake: this.mistake });
  }

  /** @returns {import("../link.js").Fields} */
  fields() {
    const { maze, solver } = this.state;
    return { ...(this.bundledName() ? { maze: this.bundledName() } : asFields(maze)), ...solver };
  }

  /**
   * Takes the maze and the solver of a link. Undo brings back what was there, and a damaged link changes nothing.
   * Back and Forward lead to the tab's own addresses, which give only the step, and only in the run that is shown.
   * @param {import("../link.js").Address} address
   */
  async follow({ fields, damage, isOwn }) {
    if (damage) refuse("search-refusal", { message: word(damage) });
    if (!fields.maze && !fields.grid) return;
    const refusal = await this.task.run(async () => {
      const maze = fields.grid ? ofFields(fields) : await this.bundled(fields.maze, firstEngine);
      const linked = { maze, solver: given(fields, SOLVER_FIELDS) };
      if (!areSameRun(linked, this.state)) {
        if (isOwn) return;
        await firstEngine.ask({ want: "check", maze, ...linked.solver });
        this.change(linked, "opened");
      }
      this.place = /^\d+$/.test(fields.step) ? `step=${fields.step}${"predict" in fields ? "&predict" : ""}` : "";
    });
    if (refusal) refuse("search-refusal", refusal);
  }
}
