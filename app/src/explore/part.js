// Explore: the player, on a maze that can be drawn on, with the report's explanations under it.

import { one, parsed } from "../dom.js";
import { offerFormats } from "../download.js";
import { Engine, Refusal, Stopped, firstEngine } from "../engine.js";
import { offerLink, writeAddress } from "../link.js";
import { refuse } from "../refusal.js";
import { asShown, closePlayer, player, startPlayer } from "../stage.js";
import { Drawing } from "./drawing.js";

/** The explanations are long, so they wait until the user has paused for so many milliseconds. */
const PAUSE = 350;
/** A run that takes longer is dropped for a newer one, though that costs a new worker. */
const PATIENCE = 500;
const LAST_STEP = `step=${Number.MAX_SAFE_INTEGER}`;

/**
 * Puts the children of `fresh` in the place of those of `old`, but for the element `kept` and those around it.
 * It is never taken out of the page, so it keeps the focus and the pointer.
 * @param {Element} old
 * @param {ParentNode} fresh
 * @param {string} kept A selector.
 */
function replaceAround(old, fresh, kept) {
  if (old.matches(kept)) return;
  const [oldWay, freshWay] = [old, fresh].map((each) => [...each.children].find((child) => child.contains(one(each, kept))));
  if (!oldWay || !freshWay) return old.replaceChildren(...fresh.childNodes);
  const children = [...fresh.children];
  for (const child of [...old.children].filter((each) => each !== oldWay)) child.remove();
  oldWay.before(...children.slice(0, children.indexOf(freshWay)));
  oldWay.after(...children.slice(children.indexOf(freshWay) + 1));
  replaceAround(oldWay, freshWay, kept);
}

export class ExplorePart {
  isShown = false;
  /** Whether the maze or the solver has changed since the core was last asked. */
  isStale = false;
  /** When the core was asked, while it has not answered. */
  askedAt = 0;
  pause = 0;
  /** Whether the result is left unsaid until the player comes to it. */
  keepsEnding = false;

  /** @param {import("./search.js").Search} search */
  constructor(search) {
    this.search = search;
    this.explainer = new Engine();
    this.drawing = new Drawing(search, ([row, col]) => player?.visit(row, col));
    offerFormats("trace-formats", search.task, (shape) => {
      const code = player?.languages?.value;
      const request = { want: "trace-file", ...search.request(), shape: shape.format ? { ...asShown(shape), code } : null };
      return { stem: search.stem(), reply: search.task.ask(request) };
    });
    byId("link-to-maze").addEventListener("click", () => this.isShown && offerLink("explore", this.fields(true)));
    one(byId("search-working"), "button").addEventListener("click", () => firstEngine.stop());
    document.addEventListener("keydown", (event) => this.key(event));
    document.addEventListener("paste", (event) => this.paste(event));
  }

  /** @param {Event} event */
  isAboutMaze({ target }) {
    return this.isShown && !(/** @type {Element} */ (target).closest?.("dialog, textarea, input[type=number]"));
  }

  /** @param {KeyboardEvent} event */
  key(event) {
    if (!(event.ctrlKey || event.metaKey) || !["KeyZ", "KeyY"].includes(event.code) || !this.isAboutMaze(event)) return;
    event.preventDefault();
    if (event.code === "KeyY" || event.shiftKey) this.search.redo();
    else this.search.undo();
  }

  /** @param {ClipboardEvent} event */
  paste(event) {
    if (!this.isAboutMaze(event) || !event.clipboardData) return;
    const text = event.clipboardData.getData("text/plain");
    if (text) this.search.opener.takeText(text);
    else if (event.clipboardData.files.length) this.takeDrop(event.clipboardData);
  }

  /** @param {DataTransfer} dropped */
  takeDrop(dropped) {
    this.search.opener.takeDrop(dropped);
  }

  /** @param {boolean} isExact Whether to ask the player, which tells of a burst of steps only after it. */
  fields(isExact = false) {
    if (isExact && player) this.search.place = `step=${player.timeline.now}${player.quiz.on ? "&predict" : ""}`;
    return { ...this.search.fields(), ...Object.fromEntries(new URLSearchParams(this.search.place)) };
  }

  /** @param {import("../link.js").Address} address */
  async enter(address) {
    await this.search.follow(address);
    this.isShown = true;
    this.search.onChange = (change) => this.changed(change);
    this.search.draw();
    this.isStale = true;
    this.catchUp();
  }

  leave() {
    this.fields(true);
    this.isShown = false;
    this.search.onChange = () => {};
    firstEngine.stop();
    this.forgetExplanations();
    this.clear();
  }

  clear() {
    closePlayer();
    this.drawing.detach();
    byId("opening").replaceChildren();
  }

  /** @param {import("./search.js").Change} change */
  changed(change) {
    // The end of the run shows what a change does. Predicting starts again, since the end would give it away.
    // So does a mistake, which a class is to guess the end of.
    this.keepsEnding = change === "solver" && Boolean(this.search.mistake);
    const hasBegun = change === "drawn" || (change === "solver" && !this.keepsEnding && player?.timeline.now);
    this.search.place = player?.quiz.on ? "step=0&predict" : hasBegun ? LAST_STEP : "";
    this.isStale = true;
    this.forgetExplanations();
    if (!this.askedAt) this.catchUp();
    else if (performance.now() - this.askedAt > PATIENCE) firstEngine.stop();
  }

  /** Asks for the player until it shows the latest change. Those in between are left out. */
  async catchUp() {
    const busy = byId("search-working");
    while (this.isStale && this.isShown) {
      this.isStale = false;
      this.askedAt = performance.now();
      const slow = setTimeout(() => (busy.hidden = false), PATIENCE);
      try {
        const { place } = this.search;
        const { value } = await firstEngine.ask({ want: "player", ...this.search.request() });
        if (this.isShown) this.show(value, place);
      } catch (cause) {
        if (cause instanceof Refusal) this.refuse(cause);
        else if (!(cause instanceof Stopped)) reportError(cause);
      }
      clearTimeout(slow);
      if (performance.now() - this.askedAt > PATIENCE) busy.hidden = true;
    }
    this.askedAt = 0;
  }

  /**
   * The page goes back to the last run that could be shown.
   * @param {Refusal} refusal
   */
  refuse(refusal) {
    if (player) this.search.undo();
    refuse("search-refusal", refusal);
  }

  /**
   * @param {{html: string, settled: Record<string, string>}} played
   * @param {string} place
   */
  show({ html, settled }, place) {
    const [box, before] = [byId("opening"), player];
    const wasDrawn = document.getElementById("drawing")?.hidden === false;
    closePlayer();
    replaceAround(box, parsed(html), ".maze-pane");
    box.classList.toggle("keeps-ending", this.keepsEnding);
    if (!before) this.drawing.attach();
    const remember = (/** @type {string} */ now) => {
      if (now.includes("predict") && !this.search.place.includes("predict")) this.drawing.putToolAway();
      if (!this.isStale && !this.askedAt) this.search.place = now;
      if (player && player.timeline.now === player.timeline.length) this.keepsEnding = false;
      box.classList.toggle("keeps-ending", this.keepsEnding);
      writeAddress("explore", this.fields());
    };
    const started = startPlayer(box, { place: () => place, remember });
    if (started && before) started.speed.value = before.speed.value;
    if (wasDrawn) started?.run("drawing");
    this.search.draw(settled);
    this.drawing.draw();
    if (this.isStale) return;
    writeAddress("explore", this.fields(true));
    this.pause = window.setTimeout(() => this.explain(), PAUSE);
  }

  forgetExplanations() {
    clearTimeout(this.pause);
    this.explainer.stop();
    // The page keeps its length, so that it does not jump.
    byId("explanations").style.minHeight = window.scrollY ? `${window.scrollY}px` : "";
    byId("explanations").replaceChildren();
  }

  async explain() {
    try {
      const { value } = await this.explainer.ask({ want: "report", ...this.search.request() });
      byId("explanations").replaceChildren(one(parsed(value), ".main"));
      player?.showLanguage(player.languages?.selectedIndex ?? 0);
    } catch (cause) {
      if (cause instanceof Refusal) refuse("search-refusal", cause);
      else if (!(cause instanceof Stopped)) throw cause;
    }
  }
}
