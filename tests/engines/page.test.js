// The main path through each part of the page, in each browser. `tests/it/app` has the rest, in Chromium.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { describe, it } from "node:test";
import { pathToFileURL } from "node:url";
import { Key } from "selenium-webdriver";
import { BROWSERS } from "./browsers.js";
import { Visitor } from "./visitor.js";

const ROOM = "grid=000/010/000&start=0,0&exit=2,2";
const CLASS = "2027001\n2027002";
const GCD = "def gcd(a, b):\n    if b == 0:\n        return a\n    return gcd(b, a % b)\n";
const cell = (nth) => `#board .cell:nth-child(${nth})`;

async function explore(user) {
  await user.open(`explore&${ROOM}`);
  await user.tap("[data-action=forward]");
  await user.seeAddress("step=1");
  const fills = await user.get(() => [...document.querySelectorAll("#board .cell")].map((each) => getComputedStyle(each).fill));
  assert.equal(new Set([fills[0], fills[1], fills[4]]).size, 3, "the path, an open cell and a wall");
  await user.see("#explanations *");
  await user.audit("Explore");

  await user.stroke(cell(8), 80);
  await user.tap(cell(2));
  await user.tap("[name=tool][value=wall] + span");
  await user.tap(cell(3));
  await user.seeAddress("grid=001/010/000&start=0,0&exit=2,2");

  await user.tap("#open-maze");
  await user.set("#open-form [name=text]", "S.\n#E");
  await user.audit("opening a maze");
  await user.tap("#open-form .primary");
  await user.seeAddress("grid=00/10&");
}

async function compare(user) {
  await user.open("compare&maze=order-matters");
  await user.see("#duel h3");
  await user.audit("Compare");
  await user.tap("[data-order=WSEN]");
  await user.seeAddress("#explore&maze=order-matters&order=WSEN");
}

async function runPrograms(user) {
  await user.open("code");
  await user.see(".cm-line");
  await user.audit("My code");
  await user.tap("#run");
  await user.see("#verdict", "100%");
  await user.audit("a right solver");

  await user.set("#program [name=language]", "javascript");
  await user.see(".cm-content", "function");
  await user.set("#example", "mistake");
  await user.tap("#run");
  await user.see("#verdict", "80%");
  await user.see(".mistake", "(bounds)");
  await user.audit("a diagnosis");

  await user.give("#open-source", user.write("endless.py", "def down(n):\n    return down(n - 1)\n\ndown(1)\n"));
  await user.see(".cm-content", "down");
  await user.tap("#run");
  await user.see("#code-result .main", "down(");

  await user.give("#open-source", user.write("Maze.java", "class Maze {}"));
  await user.see(".runs-elsewhere pre", "mazetrace record");
  await user.audit("Java");
}

async function beginAssignment(user, kind) {
  await user.open("teach");
  await user.until("the assignments", () => user.get(() => document.getElementById("assignments").length));
  await user.tap("#new-assignment");
  await user.tap(`[name=kind][value=${kind}] ~ b`);
}

/** The rows of the scores, from the id on. */
const scoresOf = async (user) => readFileSync(await user.download("#save-scores"), "utf8").trim().split(/\r?\n/).slice(1);

async function fillInSheet(user) {
  await user.type("#id", "2027001");
  await user.audit("the class file");
  await user.tap("#enter");
  await user.set(".tracing select", "true");
  await user.audit("a sheet");
  await user.get(() => void (window.confirm = () => true));
  return user.download("#save");
}

async function setAndMarkSheets(user) {
  await beginAssignment(user, "maze");
  await user.set("[name=names]", CLASS);
  await user.audit("setting sheets");
  await user.tap("#make-sheets");
  const classFile = await user.download("#save-for-students");

  await user.load(pathToFileURL(classFile).href);
  const answer = await fillInSheet(user);
  assert.match(readFileSync(answer, "utf8"), /\| true/);

  await user.open("sheet");
  await user.audit("Sheet");
  await user.give("[data-field=sheet] input", classFile);
  await user.inFrame("#part-sheet iframe", async () => {
    await user.set("#id", "2027002");
    await user.tap("#enter");
    await user.see(".tracing select");
  });

  await user.open("teach");
  await user.see("#made");
  await user.give("[data-field=answers] input", answer);
  assert.match((await scoresOf(user))[0], /^2027001,,(wrong|오답),/);
  await user.audit("marked sheets");
}

async function setAQuiz(user) {
  await beginAssignment(user, "quiz");
  await user.set("[name=names]", CLASS);
  await user.set("#sheets [name=subject]", "hanoi");
  await user.set("#sheets [name=language]", "javascript");
  await user.audit("setting a quiz");
  await user.tap("#make-practice");
  await user.load(pathToFileURL(await user.download("#save-for-students")).href);
  await user.type("#id", "2027001" + Key.ENTER);
  await user.see("main", "hanoi(");
  await user.audit("a quiz");
}

async function setCheckAndMarkALab(user) {
  await beginAssignment(user, "lab");
  await user.set("#sheets [name=subject]", "");
  await user.give("[data-field=solution] input", user.write("gcd.py", GCD));
  await user.type("#sheets [name=first-call]", "gcd({30..99}, {10..29})");
  await user.type("#sheets [name=task]", "Find the greatest common divisor.");
  await user.audit("setting a lab");
  await user.tap("#make-lab");
  const starter = await user.download("#save-starter");
  const slipped = GCD.replace("return a", "return b");
  await user.give("[data-field=answers] input", user.write("2027001.py", GCD), user.write("2027002.py", slipped), user.write("2027003.java", "class A {}"));
  const scores = await scoresOf(user);
  assert.deepEqual(scores.map((row) => row.split(",")[3]), ["1", "0.8", ""]);
  await user.see("#review [name=score]");
  await user.audit("a marked lab");
  await user.tap("#class-page .main tbody tr:nth-child(2) a");
  await user.inFrame("#preview iframe", async () => {
    await user.see(".mistake");
    await user.audit("feedback");
  });

  await user.open("code");
  await user.see(".cm-line");
  await user.give("#open-source", starter);
  await user.tap("#check");
  await user.see("#code-result", "gcd(");
  await user.audit("a check");
}

for (const browser of BROWSERS) {
  describe(browser.name, () => {
    for (const path of [explore, compare, runPrograms, setAndMarkSheets, setAQuiz, setCheckAndMarkALab]) {
      it(path.name, async (test) => {
        const user = new Visitor(browser);
        test.after(() => user.leave());
        await user.arrive();
        await path(user);
        assert.deepEqual(user.flaws, []);
      });
    }
  });
}
