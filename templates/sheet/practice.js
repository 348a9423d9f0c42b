// Only a practice sheet has this: it holds each step against the answers, and explains it.
/* global Board, TableRow */
/* exported Practice */

/** @typedef {{isRight: boolean, why: string, isComplete?: boolean}} Verdict */

class Practice {
  /**
   * @param {NonNullable<SheetData["checks"]>} checks
   * @param {HTMLElement} status
   */
  constructor(checks, status) {
    this.checks = checks;
    this.status = status;
  }

  /**
   * @param {Board} board
   * @param {HTMLButtonElement} button
   * @returns {Verdict | null}
   */
  ofBoard(board, button) {
    if (board.kind === "marks") {
      const check = (/** @type {HTMLButtonElement} */ cell) => this.checks[`${board.key}/${cell.value}`];
      const isRight = (/** @type {HTMLButtonElement} */ cell) =>
        cell.disabled || check(cell).right[0] === board.marks[board.buttons.indexOf(cell)];
      if (!check(button)) return null;
      return { isRight: isRight(button), why: check(button).why, isComplete: board.buttons.every(isRight) };
    }
    const { right, why } = this.checks[board.key];
    if (!board.chosen.includes(button.value)) return null;
    if (board.kind === "cell") return { isRight: right.includes(button.value), why };
    const isRight = board.chosen.every((cell, index) => cell === right[index]);
    return { isRight, why, isComplete: board.chosen.length === right.length };
  }

  /**
   * @param {Field} field
   * @param {HTMLElement} control
   * @returns {Verdict | null}
   */
  verdict(field, control) {
    if (field instanceof Board) return this.ofBoard(field, /** @type {HTMLButtonElement} */ (control));
    if (field instanceof TableRow) {
      const column = Number(control.dataset.column);
      const check = this.checks[`${field.key}/${column}`] ?? { right: [], why: this.status.dataset.pastEnd };
      const text = field.texts()[column];
      return text ? { isRight: check.right.includes(text), why: check.why } : null;
    }
    // A line's value is its number and then its role.
    const [check, chosen] = [this.checks[field.key], field.value.split(" ").at(-1) ?? ""];
    return check ? { isRight: check.right.includes(chosen), why: check.why } : null;
  }

  /**
   * A right step is explained only when that can't give away the rest of its row or its exercise.
   * @param {Field} field
   * @param {HTMLElement} control
   * @param {boolean} isFinished
   */
  check(field, control, isFinished) {
    const verdict = this.verdict(field, control);
    const isPerControl = field instanceof TableRow || (field instanceof Board && field.kind === "marks");
    const shown = control.closest("label") ?? control;
    for (const earlier of isPerControl ? [shown] : field.root.querySelectorAll(".is-right, .is-wrong")) {
      earlier.classList.remove("is-right", "is-wrong");
    }
    this.status.hidden = !verdict;
    if (!verdict) return;
    const { isRight, why, isComplete } = verdict;
    const words = this.status.dataset;
    const progress = isRight && isComplete !== undefined ? (isComplete ? words.complete : words.more) : "";
    shown.classList.add(isRight ? "is-right" : "is-wrong");
    this.status.innerHTML = !isRight || isFinished ? why : "";
    const lead = isRight ? `✓ ${words.right} ${progress} ` : `✕ ${words.wrong} `;
    this.status.prepend(Object.assign(document.createElement("strong"), { textContent: lead }));
  }
}
