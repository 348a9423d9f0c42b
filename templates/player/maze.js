// The maze at the current step. A large maze is shown through a window that follows the search.

/* exported MazeView */

const UNIT = 20;
/** The most cells a side that are shown without a window. */
const WHOLE_SIDE = 45;

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {string} [text]
 */
function shape(tag, attributes, text = "") {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.textContent = text;
  return made;
}

class MazeView {
  /**
   * @param {Timeline} timeline
   * @param {HTMLElement} svg
   * @param {(row: number, col: number) => void} onPick
   */
  constructor(timeline, svg, onPick) {
    this.timeline = timeline;
    this.svg = svg;
    const [top, left, height, width] = timeline.data.area;
    const side = Math.max(height, width) <= WHOLE_SIDE ? WHOLE_SIDE : window.innerWidth < 640 ? 17 : 27;
    this.top = top;
    this.left = left;
    this.height = Math.min(side, height);
    this.width = Math.min(side, width);
    // A ring of one cell around the maze shows the calls that step outside it.
    const margin = timeline.data.rows > 1000 ? 2.5 : 1.75;
    const box = [-margin, -1.6, this.width + margin + 1.2, this.height + 2.8];
    svg.setAttribute("viewBox", box.map((cells) => cells * UNIT).join(" "));
    const grid = shape("g", {});
    /** @type {Element[]} */
    this.cells = [];
    for (let row = 0; row < this.height; row++) {
      for (let col = 0; col < this.width; col++) {
        const cell = shape("rect", { class: "cell", x: col * UNIT, y: row * UNIT, width: UNIT, height: UNIT });
        cell.addEventListener("click", () => onPick(this.top + row, this.left + col));
        this.cells.push(cell);
      }
    }
    grid.append(...this.cells);
    this.crosses = shape("path", { class: "cross", "stroke-width": 1.6, "stroke-linecap": "round" });
    this.trail = shape("path", { class: "trail", "stroke-width": 3, "stroke-linecap": "round" });
    this.labels = shape("g", { "text-anchor": "middle", "font-family": "sans-serif" });
    this.ring = shape("path", { class: "focus", fill: "none", "stroke-width": 2.4 });
    this.arrow = shape("path", { class: "arrow", d: "M-4-5.5L5 0-4 5.5z" });
    svg.replaceChildren(grid, this.crosses, this.trail, this.labels, this.ring, this.arrow);
    this.labelled = "";
  }

  /**
   * The middle of a step's cell. A cell far outside the window is put just outside it.
   * @param {number} step
   */
  centre(step) {
    const row = Math.max(-1, Math.min(this.height, this.timeline.row[step] - this.top));
    const col = Math.max(-1, Math.min(this.width, this.timeline.col[step] - this.left));
    return [(col + 0.5) * UNIT, (row + 0.5) * UNIT];
  }

  /** @param {number} step */
  shows(step) {
    const [row, col] = [this.timeline.row[step] - this.top, this.timeline.col[step] - this.left];
    return row >= 0 && col >= 0 && row < this.height && col < this.width;
  }

  /** Moves the window only when the search nears its edge, so that the picture holds still. */
  follow() {
    const { now, row, col, data } = this.timeline;
    const [top, left, height, width] = data.area;
    /** @type {(from: number, size: number, at: number, least: number, length: number) => number} */
    const place = (from, size, at, least, length) => {
      const comfortable = at >= from + 2 && at < from + size - 2;
      return Math.max(least, Math.min(least + length - size, comfortable ? from : at - (size >> 1)));
    };
    this.top = place(this.top, this.height, now ? row[now] : data.start[0], top, height);
    this.left = place(this.left, this.width, now ? col[now] : data.start[1], left, width);
  }

  /**
   * @param {number} row In the window.
   * @param {number} col
   */
  letter(row, col) {
    const [startRow, startCol] = this.timeline.data.start;
    if (this.top + row === startRow && this.left + col === startCol) return "S";
    return this.timeline.isExit(this.timeline.index(this.top + row, this.left + col)) ? "E" : "";
  }

  drawLabels() {
    const place = `${this.top} ${this.left}`;
    if (place === this.labelled) return;
    this.labelled = place;
    const small = Math.max(this.height, this.width) <= 16;
    const every = small && this.left < 100 ? 1 : 5;
    const ruler = { class: "ruler", "font-size": small ? 7.5 : 13 };
    const labels = [];
    for (let row = 0; row < this.height; row++) {
      const y = (row + 0.5) * UNIT;
      if ((this.top + row) % every === 0) {
        labels.push(shape("text", { ...ruler, x: -5, y: y + 3, "text-anchor": "end" }, String(this.top + row)));
      }
      for (let col = 0; col < this.width; col++) {
        const x = (col + 0.5) * UNIT;
        if (row === 0 && (this.left + col) % every === 0) labels.push(shape("text", { ...ruler, x, y: -7 }, String(this.left + col)));
        const letter = this.letter(row, col);
        if (!letter) continue;
        labels.push(shape("circle", { class: "end", cx: x, cy: y, r: 6.5 }));
        labels.push(shape("text", { class: "letter", x, y: y + 3.2, "font-size": 9, "font-weight": "bold" }, letter));
      }
    }
    this.labels.replaceChildren(...labels);
  }

  draw() {
    const { timeline } = this;
    this.follow();
    this.drawLabels();
    let [crosses, trail] = ["", ""];
    this.cells.forEach((cell, index) => {
      const [row, col] = [Math.floor(index / this.width), index % this.width];
      const mark = String(timeline.markAt(timeline.index(this.top + row, this.left + col)));
      if (cell.getAttribute("data-mark") !== mark) cell.setAttribute("data-mark", mark);
      if (mark === "2") crosses += `M${col * UNIT + 6} ${row * UNIT + 6}l8 8m0-8l-8 8`;
      if (mark === "3") trail += `M${(col + 0.5) * UNIT - 1} ${(row + 0.5) * UNIT}a1 1 0 1 0 2 0a1 1 0 1 0-2 0`;
    });
    this.crosses.setAttribute("d", crosses);
    for (let frame = timeline.top(); timeline.caller[frame]; frame = timeline.caller[frame]) {
      const caller = timeline.caller[frame];
      if (this.shows(frame) || this.shows(caller)) trail += `M${this.centre(caller)}L${this.centre(frame)}`;
    }
    this.trail.setAttribute("d", trail);
    this.drawAttempt();
  }

  /** The ring on the cell in question, and an arrow into it or, for a return, back out of it. */
  drawAttempt() {
    const { timeline } = this;
    const { now } = timeline;
    const [x, y] = this.centre(now);
    this.ring.setAttribute("d", now ? `M${x - 9} ${y - 9}h18v18h-18z` : "");
    this.arrow.setAttribute("visibility", timeline.caller[now] ? "visible" : "hidden");
    if (!timeline.caller[now]) return;
    const [fromX, fromY] = this.centre(timeline.caller[now]);
    const angle = (Math.atan2(y - fromY, x - fromX) * 180) / Math.PI + (timeline.kind(now).type === "return" ? 180 : 0);
    this.arrow.setAttribute("transform", `translate(${(x + fromX) / 2} ${(y + fromY) / 2}) rotate(${angle})`);
  }
}
