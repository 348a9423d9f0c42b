// A marked class: its downloads in step 4 of Teach, its class page, and the review in which the teacher decides.

import { one, parsed } from "../dom.js";
import { preview, save } from "../download.js";

/** @typedef {import("../core.js").Reply} Reply */

export class Marked {
  /** @type {Reply | null} */
  reply = null;
  /** @type {ReviewDesk | null} */
  desk = null;
  /** The latest marking, which a download waits for. */
  upToDate = Promise.resolve();

  /**
   * @param {import("./course.js").Course} course
   * @param {() => void} onDecision
   */
  constructor(course, onDecision) {
    this.onDecision = onDecision;
    this.offer("save-gradebook", () => this.reply?.value.gradebook);
    for (const [id, name] of Object.entries({ "save-scores": "scores.csv", "save-results": "results.zip", "save-upload": "feedback.zip" })) {
      this.offer(id, () => name, () => course.fileName(`-${name}`));
    }
    byId("go-to-review").addEventListener("click", () => {
      byId("review").scrollIntoView();
      this.desk?.focus();
    });
    byId("class-page").addEventListener("click", async (event) => {
      const link = /** @type {Element} */ (event.target).closest("a")?.getAttribute("href");
      if (!link) return;
      event.preventDefault();
      const page = await this.file(() => decodeURIComponent(link));
      if (page) preview(page);
    });
  }

  /** @param {() => string} name */
  async file(name) {
    for (let awaited; awaited !== this.upToDate; ) await (awaited = this.upToDate);
    return byId("marked").classList.contains("outdated") ? undefined : this.reply?.files[name()];
  }

  /**
   * @param {string} id
   * @param {() => string} name The core's.
   * @param {() => string} savedAs
   */
  offer(id, name, savedAs = name) {
    byId(id).addEventListener("click", async () => {
      const bytes = await this.file(name);
      if (bytes) save(savedAs(), bytes);
    });
  }

  /** The files no longer have every decision. */
  outdate() {
    byId("marked").classList.add("outdated");
  }

  /**
   * Shows a class anew, or with none hides it.
   * @param {Reply | null} reply
   */
  show(reply) {
    const page = this.take(reply);
    this.desk?.close();
    byId("class-page").replaceChildren(page);
    this.desk = reply && new ReviewDesk(byId("review"), this.onDecision);
  }

  /**
   * The same class with new decisions. The review is left alone, since the teacher may be typing in it.
   * @param {Reply} reply
   */
  update(reply) {
    const page = this.take(reply);
    for (const part of ["header", ".main"]) one(byId("class-page"), `:scope > ${part}`).replaceWith(one(page, part));
  }

  /** @param {Reply | null} reply */
  take(reply) {
    const page = parsed(reply?.value.html ?? "");
    this.reply = reply;
    byId("marked").hidden = byId("given-back").hidden = !reply;
    byId("not-yet-marked").hidden = Boolean(reply);
    byId("marked").classList.remove("outdated");
    byId("for-gradebook").hidden = !reply?.value.gradebook;
    byId("for-upload").hidden = !reply?.files["feedback.zip"];
    byId("overwrite").hidden = !reply?.value.has_kept;
    one(byId("marked"), "p").textContent = reply ? [one(page, ".reading").textContent, ...reply.value.remarks].join("\n") : "";
    return page;
  }
}
