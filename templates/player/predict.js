// Predict mode: asks what the next step is before showing it.

/* global byId, element, fill */
/* exported Quiz */

class Quiz {
  /**
   * @param {Timeline} timeline
   * @param {(step?: number) => void} advance To the next step, unless another is given.
   */
  constructor(timeline, advance) {
    this.timeline = timeline;
    this.advance = advance;
    this.on = false;
    /**
     * Whether each step was foretold rightly, the first time that it was asked about.
     * @type {Map<number, boolean>}
     */
    this.firstAnswers = new Map();
    this.last = { step: 0, right: false };
  }

  /**
   * @param {number} step
   * @returns {{choices: string[], answers: number[]} | null}
   */
  question(step) {
    const { timeline } = this;
    if (step > timeline.length) return null;
    if (timeline.data.calls) return /** @type {CallTimeline} */ (timeline).question(step);
    const { flows, findings } = timeline.data.words;
    const { asksFlow, answers } = timeline.kind(step);
    return { choices: asksFlow ? flows : findings, answers };
  }

  /**
   * The first step from this one on that has a question, or 0.
   * @param {number} step
   */
  firstQuestion(step) {
    while (step <= this.timeline.length && !this.question(step)) step++;
    return step > this.timeline.length ? 0 : step;
  }

  choices() {
    const { now, length, data } = this.timeline;
    if (!this.on || now === length) return [];
    return this.question(now + 1)?.choices ?? [data.words.goOn];
  }

  /** @param {number} choice From 0. */
  answer(choice) {
    if (choice >= this.choices().length) return;
    const step = this.timeline.now + 1;
    const question = this.question(step);
    if (!question) return this.advance((this.firstQuestion(step) || this.timeline.length + 1) - 1);
    this.last = { step, right: question.answers.includes(choice) };
    if (!this.firstAnswers.has(step)) this.firstAnswers.set(step, this.last.right);
    this.advance();
  }

  draw() {
    const { timeline, last } = this;
    if (!this.on || timeline.now === 0) this.firstAnswers.clear();
    const judgement = byId("judgement");
    if (last.step !== timeline.now) last.step = 0;
    judgement.textContent = (this.on && last.step && judgement.dataset[last.right ? "right" : "wrong"]) || "";
    judgement.className = last.right ? "true" : "false";
    byId("question").hidden = !this.on;
    const choices = this.choices();
    const box = byId("choices");
    const hadFocus = box.contains(document.activeElement);
    const buttons = choices.map((choice, index) => {
      const button = element("button", "", element("kbd", "", String(index + 1)), ` ${choice}`);
      // The second click of a double click would land on the next question.
      button.addEventListener("click", (event) => event.detail < 2 && this.answer(index));
      return button;
    });
    box.replaceChildren(...buttons);
    if (hadFocus) (buttons[0] ?? byId("player")).focus({ preventScroll: true });
    byId("ask").innerHTML = this.on && this.question(timeline.now + 1) ? timeline.words(timeline.now + 1, "ask") : "";
    const answers = [...this.firstAnswers.values()];
    const score = { right: answers.filter(Boolean).length, asked: answers.length };
    byId("score").textContent = answers.length ? fill(timeline.data.words.score, score) : "";
  }
}
