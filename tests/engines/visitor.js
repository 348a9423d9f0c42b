// What a user can do with the page, in any of the browsers.

import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import axe from "axe-core";
import { By, error } from "selenium-webdriver";
import { Pointer } from "selenium-webdriver/lib/input.js";
import { launch } from "./browsers.js";

const PAGE = new URL("../../target/site/index.html", import.meta.url).href;
const PATIENCE = 300_000;

/** WebDriver has no downloads, so what would be saved is kept in the page. */
function catchDownloads() {
  const [blobs, { createObjectURL }] = [new Map(), URL];
  window.saved = null;
  if (window.isCatching) return;
  window.isCatching = true;
  URL.createObjectURL = (blob) => {
    const address = createObjectURL(blob);
    blobs.set(address, blob);
    return address;
  };
  HTMLAnchorElement.prototype.click = function () {
    const reader = new FileReader();
    reader.onload = () => (window.saved = { name: this.download, base64: reader.result.split(",").at(-1) });
    reader.readAsDataURL(blobs.get(this.href));
  };
}

export class Visitor {
  folder = mkdtempSync(join(tmpdir(), "mazetrace-"));
  flaws = [];

  constructor(browser) {
    this.browser = browser;
  }

  async arrive() {
    Object.assign(this, await launch(this.browser));
    await this.driver.manage().setTimeouts({ script: PATIENCE });
  }

  async leave() {
    await this.end?.();
    rmSync(this.folder, { recursive: true });
  }

  async load(address) {
    await this.driver.get("about:blank");
    await this.driver.get(address);
  }

  async open(fragment) {
    await this.load(`${PAGE}#${fragment}&lang=${this.browser.lang}`);
    await this.see("nav [aria-current]");
  }

  get(script, ...values) {
    return this.driver.executeScript(script, ...values);
  }

  /** What is in sight of these elements. */
  text(selector) {
    return this.get((wanted) => [...document.querySelectorAll(wanted)].flatMap((each) => (each.checkVisibility() ? each.textContent : [])).join("\n"), selector);
  }

  async until(what, test) {
    return this.driver.wait(test, PATIENCE, what, 50).catch(async (cause) => {
      throw new Error(`never ${what}: ${await this.text(".refusal, .note, .working")}`, { cause });
    });
  }

  /** Waits for an element that has this text, and gives it. */
  see(selector, text = "") {
    const find = (wanted, part) => [...document.querySelectorAll(wanted)].find((each) => each.checkVisibility() && each.textContent.includes(part));
    const unlessReplaced = (cause) => (cause instanceof error.StaleElementReferenceError ? null : Promise.reject(cause));
    return this.until(`${selector} ${text}`, () => this.get(find, selector, text).catch(unlessReplaced));
  }

  seeAddress(part) {
    return this.until(part, () => this.get((wanted) => location.hash.includes(wanted), part));
  }

  /** Puts a finger or the mouse down on an element, moves it up by `rise` pixels, and lets go. */
  async stroke(selector, rise) {
    const origin = await this.see(selector);
    await this.get((element) => element.scrollIntoView({ block: "center", behavior: "instant" }), origin);
    const actions = this.driver.actions({ async: true });
    const pointer = this.browser.hasTouch ? new Pointer("finger", Pointer.Type.TOUCH) : actions.mouse();
    const moves = rise ? [pointer.move({ origin: "pointer", y: -rise, duration: 200 })] : [];
    await actions.insert(pointer, pointer.move({ origin, duration: 0 }), pointer.press(), ...moves, pointer.release()).perform();
  }

  tap(selector) {
    return this.stroke(selector, 0);
  }

  async type(selector, text) {
    await (await this.see(selector)).sendKeys(text);
  }

  /** As if it had been chosen or pasted. A list opens outside the page, where no pointer reaches. */
  async set(selector, value) {
    const pick = (list, chosen) => ["input", "change"].forEach((type) => Object.assign(list, { value: chosen }).dispatchEvent(new Event(type, { bubbles: true })));
    await this.get(pick, await this.see(selector), value);
  }

  /** Gives the path. */
  write(name, content) {
    writeFileSync(join(this.folder, name), content);
    return join(this.folder, name);
  }

  give(selector, ...paths) {
    return this.driver.findElement(By.css(selector)).sendKeys(paths.join("\n"));
  }

  /** Gives the path of what the button saves. */
  async download(button) {
    await this.get(catchDownloads);
    await this.tap(button);
    const { name, base64 } = await this.until("a download", () => this.get(() => window.saved));
    return this.write(name, Buffer.from(base64, "base64"));
  }

  async inFrame(selector, work) {
    const frame = await this.see(selector);
    if (this.browser.avoidsFrames) return;
    await this.driver.switchTo().frame(frame);
    return work().finally(() => this.driver.switchTo().defaultContent());
  }

  /** Notes as flaws a screen that is wider than its window, and all that axe-core finds. */
  async audit(screen) {
    const isTooWide = await this.get(() => document.documentElement.scrollWidth > document.documentElement.clientWidth);
    if (isTooWide) this.flaws.push(`${screen}: too wide`);
    if (!this.browser.isAudited) return;
    await this.get(axe.source);
    const { violations } = await this.get(() => window.axe.run({ iframes: false, resultTypes: ["violations"] }));
    for (const { id, nodes } of violations) this.flaws.push(`${screen}: ${id} at ${nodes[0].target}: ${nodes[0].failureSummary}`);
  }
}
