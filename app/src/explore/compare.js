// Compare: the 24 orders on the page's maze. Each opens in Explore.

import { all, one, parsed } from "../dom.js";
import { offerFormats } from "../download.js";
import { offerLink, writeAddress } from "../link.js";
import { Task } from "../task.js";

export class ComparePart {
  isShown = false;
  /** The two orders whose difference is told, once the user has chosen. @type {string[] | null} */
  pair = null;

  /** @param {import("./search.js").Search} search */
  constructor(search) {
    this.search = search;
    this.task = new Task("compare");
    this.box = byId("comparison");
    offerFormats("compare-formats", search.task, ({ format }) => ({
      stem: search.stem(),
      reply: search.task.ask({ want: "compare-file", ...search.request(), pair: this.pair, format }),
    }));
    byId("link-to-maze").addEventListener("click", () => this.isShown && offerLink("compare", search.fields()));
    this.box.addEventListener("change", () => this.choosePair());
    this.box.addEventListener("click", ({ target }) => {
      const order = /** @type {Element} */ (target).closest("[data-order]")?.getAttribute("data-order");
      if (!order) return;
      this.leave();
      search.choose({ order });
      search.place = "";
      location.hash = "explore";
      window.scrollTo(0, 0);
    });
  }

  /** @param {import("../link.js").Address} address */
  async enter(address) {
    await this.search.follow(address);
    this.isShown = true;
    this.search.onChange = () => this.compare();
    this.compare();
  }

  leave() {
    this.isShown = false;
    this.search.onChange = () => {};
    this.task.stop();
    this.box.replaceChildren();
  }

  /** @param {DataTransfer} dropped */
  takeDrop(dropped) {
    this.search.opener.takeDrop(dropped);
  }

  compare() {
    this.search.draw();
    writeAddress("compare", this.search.fields());
    this.box.replaceChildren();
    this.task.run(async () => this.box.replaceChildren(await this.page()));
  }

  async page() {
    return parsed((await this.task.ask({ want: "compare", ...this.search.request(), pair: this.pair })).value);
  }

  choosePair() {
    this.pair = all(this.box, "#pair select").map((list) => /** @type {HTMLSelectElement} */ (list).value);
    this.task.run(async () => byId("duel").replaceWith(one(await this.page(), "#duel")));
  }
}
