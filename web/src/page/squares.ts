// Choosing a square of a pictured board or grid, by pointer or by keyboard.

import type { Pair } from "../protocol.ts";
import { element } from "./dom.ts";
import type { Figure } from "./figure.ts";

export const ARROWS: Record<string, Pair> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

export class Squares {
  /** One button stands for them all, and the arrow keys move it. */
  readonly cursor = element("button", { type: "button", className: "cursor" });
  private readonly area = element("div", { className: "overlay" }, this.cursor);
  private n = 1;
  at: Pair = [0, 0];

  constructor(
    private readonly describe: (square: Pair) => string,
    choose: (square: Pair) => void,
  ) {
    this.area.onclick = ({ target, clientX, clientY }) => {
      const { left, top, width } = this.area.getBoundingClientRect();
      const line = (offset: number) => Math.floor((offset / width) * this.n);
      if (target !== this.cursor) this.move([line(clientY - top), line(clientX - left)]);
      this.cursor.focus({ preventScroll: true });
      choose(this.at);
    };
    this.cursor.addEventListener("keydown", (event) => {
      const step = ARROWS[event.key];
      if (!step) return;
      event.preventDefault();
      this.move([this.at[0] + step[0], this.at[1] + step[1]]);
    });
  }

  /** Lies on the figure's `n` by `n` squares, if it has any. */
  attach(figure: Figure, n: number): void {
    const squares = figure.svg?.querySelector<SVGRectElement>(".squares");
    if (!squares) return this.area.remove();
    if (this.area.parentNode !== figure.frame) figure.frame.append(this.area);
    const [x, y, side] = [squares.x.baseVal.value, squares.y.baseVal.value, squares.width.baseVal.value];
    figure.place(this.area, { x, y, width: side, height: side });
    this.n = n;
    this.move(this.at);
  }

  private move(square: Pair): void {
    this.at = square.map((line) => Math.min(Math.max(line, 0), this.n - 1)) as Pair;
    const [[row, column], side] = [this.at, 100 / this.n];
    const size = `${side}%`;
    Object.assign(this.cursor.style, { top: `${row * side}%`, left: `${column * side}%`, width: size, height: size });
    this.cursor.ariaLabel = `Row ${row + 1}, column ${column + 1}: ${this.describe(this.at)}. Arrow keys move.`;
  }
}
