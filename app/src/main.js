// Starts the page, and shows the part that the address names.

import { CodePart } from "./code/part.js";
import { all, closeMenu, input } from "./dom.js";
import { save } from "./download.js";
import { carriesFiles } from "./drop.js";
import { firstEngine } from "./engine.js";
import { ComparePart } from "./explore/compare.js";
import { ExplorePart } from "./explore/part.js";
import { Search } from "./explore/search.js";
import { readAddress } from "./link.js";
import { payload } from "./payload.js";
import { SheetPart } from "./sheet.js";
import { keepInTab, recallInTab } from "./store.js";
import { TeachPart } from "./teach/part.js";

/**
 * @typedef {object} Part
 * @property {(address: import("./link.js").Address) => Promise<void>} enter
 * @property {() => void} leave
 * @property {(dropped: DataTransfer) => void} [takeDrop] For files that are dropped outside any field.
 */

function chooseLanguage() {
  const linked = readAddress().lang;
  if (linked) keepInTab("lang", linked);
  const wishes = [linked, recallInTab("lang"), setting("lang"), navigator.language.slice(0, 2)];
  document.documentElement.lang = wishes.find((wish) => wish === "en" || wish === "ko") ?? "en";
}

function switchLanguage() {
  const lang = input("other-language").value;
  keepInTab("lang", lang);
  const isKept = setting("lang", lang) === lang;
  history.replaceState(history.state, "", (location.hash || "#explore").replace(/&lang=\w*/, "") + (isKept ? "" : `&lang=${lang}`));
  location.reload();
}

/** A menu closes on Escape, and when the pointer or the focus goes elsewhere. */
function closeMenusWhenLeft() {
  /** @param {Event} event */
  const closeOthers = ({ target }) => {
    for (const menu of all(document, ".menu[open]")) {
      if (!menu.contains(/** @type {Node} */ (target))) menu.removeAttribute("open");
    }
  };
  document.addEventListener("pointerdown", closeOthers);
  document.addEventListener("focusin", closeOthers);
  document.addEventListener("keydown", ({ key }) => key === "Escape" && all(document, ".menu[open]").forEach(closeMenu));
}

class App {
  /** @type {Part | null} */
  shown = null;
  turn = Promise.resolve();

  /** @param {Search} search */
  constructor(search) {
    this.code = new CodePart(search);
    /** @type {Map<string, Part>} */
    this.parts = new Map(
      Object.entries({
        explore: new ExplorePart(search),
        compare: new ComparePart(search),
        code: this.code,
        teach: new TeachPart(search),
        sheet: new SheetPart(),
      }),
    );
    window.addEventListener("hashchange", () => this.follow());
    // A browser would otherwise leave the page for a file that is dropped beside its field.
    document.addEventListener("dragover", (event) => carriesFiles(event) && event.preventDefault());
    document.addEventListener("drop", (event) => {
      if (event.defaultPrevented || !carriesFiles(event) || !event.dataTransfer) return;
      event.preventDefault();
      this.shown?.takeDrop?.(event.dataTransfer);
    });
    search.opener.onSavedRun = (files) => this.showSavedRun(files);
  }

  /** @param {import("./core.js").Attachment[]} files */
  async showSavedRun(files) {
    history.pushState(null, "", "#code");
    await this.follow();
    this.code.showSaved(files);
  }

  /** One part has been entered before the next is, however fast the address changes. */
  follow() {
    const address = readAddress();
    return (this.turn = this.turn.then(() => this.show(address)).catch(reportError));
  }

  /** @param {import("./link.js").Address} address */
  async show(address) {
    const name = this.parts.has(address.part) ? address.part : "explore";
    this.shown?.leave();
    this.shown = this.parts.get(name) ?? null;
    document.body.dataset.part = name;
    for (const link of all(document, "nav a")) {
      link.ariaCurrent = link.dataset.part === name ? "page" : null;
      byId(`part-${link.dataset.part}`).hidden = !link.ariaCurrent;
      if (link.ariaCurrent) document.title = `${link.textContent} · mazetrace`;
    }
    byId("search-bar").hidden = name !== "explore" && name !== "compare";
    await this.shown?.enter(address);
  }
}

async function start() {
  restoreTheme();
  chooseLanguage();
  const { value: shell } = await firstEngine.ask({ want: "shell" });
  byId("starting").outerHTML = shell;
  byId("theme").addEventListener("click", flipTheme);
  byId("other-language").addEventListener("click", switchLanguage);
  byId("save-notices").addEventListener("click", async () => save("THIRD-PARTY-NOTICES.txt", await payload("notices")));
  closeMenusWhenLeft();
  const search = new Search();
  await search.restore();
  await new App(search).follow();
}

start().catch((cause) => {
  document.getElementById("starting")?.classList.add("failed");
  reportError(cause);
});
