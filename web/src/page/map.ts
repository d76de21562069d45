// A huge board as a map that zooms down to single squares.

import type { Pair } from "../protocol.ts";
import { button, element, grouped, hint, numberField, row } from "./dom.ts";
import { ARROWS } from "./squares.ts";

/** The fewest squares across a view, and the most that are drawn as squares. */
const [CLOSEST, MOST_SQUARES] = [8, 96];
/** More queens in a view become shades, in so many blocks a side. */
const [MOST_DOTS, BLOCKS] = [30_000, 180];
/** A view with more rows is sampled, so that drawing it is always quick. */
const MOST_ROWS = 1_000_000;
const [LIGHT, DARK, INK] = ["#f0d9b5", "#c9a074", "#1f2328"];

export class BoardMap {
  private readonly canvas = element("canvas", {
    tabIndex: 0,
    role: "application",
    ariaLabel: "Map of the board. Arrow keys move it, and plus and minus zoom.",
  });
  private readonly caption = hint();
  private readonly finder = numberField("Go to row", (typed) => this.find(Number(typed) - 1), 1);
  readonly root = element(
    "div",
    { className: "map" },
    this.canvas,
    row(
      button("+", () => this.closeIn(), "Zoom in"),
      button("−", () => this.zoom(4), "Zoom out"),
      button("Whole board", () => this.zoom(Infinity)),
      this.finder.label,
    ),
    this.caption,
  );
  private columns: ArrayLike<number> = [];
  /** The view's middle as row and column, and its side, in squares. */
  private middle: Pair = [0, 0];
  private span = 1;
  private readonly pointers = new Map<number, Pair>();
  private isDue = false;

  /** `moved` hears of each new view, in the form that `show` takes. */
  constructor(private readonly moved: (view: string) => void) {
    const { canvas, pointers } = this;
    canvas.onwheel = (event) => {
      event.preventDefault();
      this.zoom(1.004 ** event.deltaY, [event.offsetY, event.offsetX]);
    };
    canvas.ondblclick = () => this.closeIn();
    canvas.onpointerdown = ({ pointerId, offsetX, offsetY }) => {
      canvas.setPointerCapture(pointerId);
      pointers.set(pointerId, [offsetY, offsetX]);
    };
    canvas.onpointermove = ({ pointerId, offsetX, offsetY }) => this.drag(pointerId, [offsetY, offsetX]);
    canvas.onpointerup = canvas.onpointercancel = ({ pointerId }) => pointers.delete(pointerId);
    canvas.onkeydown = (event) => {
      const step = ARROWS[event.key];
      if (step) this.pan(step[0] / 4, step[1] / 4);
      else if (event.key === "+" || event.key === "=") this.closeIn();
      else if (event.key === "-") this.zoom(4);
      else return;
      event.preventDefault();
    };
    this.caption.ariaLive = "polite";
    new ResizeObserver(() => this.redraw()).observe(canvas);
  }

  show(columns: ArrayLike<number>, view: string): void {
    const [down = 0, across = 0, span] = view.split(",").map((number) => Number(number) || 0);
    this.columns = columns;
    this.look([down, across], span || Infinity);
  }

  private look(middle: Pair, span: number): void {
    const n = this.columns.length;
    this.span = Math.min(Math.max(span, CLOSEST), n);
    this.middle = middle.map((line) => Math.min(Math.max(line, this.span / 2), n - this.span / 2)) as Pair;
    // The whole board leaves the finger free to scroll the page.
    this.canvas.style.touchAction = this.span === n ? "pan-y" : "none";
    this.redraw();
  }

  private go(middle: Pair, span: number): void {
    this.look(middle, span);
    this.moved(this.span === this.columns.length ? "" : [...this.middle, this.span].map(Math.round).join());
  }

  /** Moves by shares of the view. */
  private pan(down: number, across: number): void {
    this.go([this.middle[0] + down * this.span, this.middle[1] + across * this.span], this.span);
  }

  /** Widens the view by a factor, round a pixel that stays where it is. */
  private zoom(factor: number, pixel?: Pair): void {
    const span = Math.min(Math.max(this.span * factor, CLOSEST), this.columns.length);
    const shift = (axis: 0 | 1) => (pixel ? (pixel[axis] / this.canvas.clientWidth - 0.5) * (this.span - span) : 0);
    this.go([this.middle[0] + shift(0), this.middle[1] + shift(1)], span);
  }

  private drag(pointer: number, to: Pair): void {
    const from = this.pointers.get(pointer);
    if (!from) return;
    const other = [...this.pointers].find(([own]) => own !== pointer)?.[1];
    const gap = ([y, x]: Pair, [v, u]: Pair) => Math.max(Math.hypot(y - v, x - u), 1);
    if (other) this.zoom(gap(from, other) / gap(to, other), other);
    else this.pan((from[0] - to[0]) / this.canvas.clientWidth, (from[1] - to[1]) / this.canvas.clientWidth);
    this.pointers.set(pointer, to);
  }

  /** Zooms in on the queen nearest to the middle, since nearly every small view is empty. */
  private closeIn(): void {
    let [nearest, least] = [this.middle, Infinity];
    this.eachQueen((down, across) => {
      const distance = Math.hypot(down + 0.5 - this.middle[0], across + 0.5 - this.middle[1]);
      if (distance < least) [nearest, least] = [[down + 0.5, across + 0.5], distance];
    });
    this.go(nearest, this.span / 4);
  }

  private find(line: number): void {
    const column = this.columns[line];
    if (column !== undefined) this.go([line + 0.5, column + 0.5], 2 * CLOSEST - 1);
  }

  /** The first row or column in view, and the one after the last. */
  private range(axis: 0 | 1): Pair {
    const [middle, half] = [this.middle[axis], this.span / 2];
    return [Math.max(Math.floor(middle - half), 0), Math.min(Math.ceil(middle + half), this.columns.length)];
  }

  /** Visits the queens in view, or one in so many, which it gives. */
  private eachQueen(visit: (row: number, column: number) => void): number {
    const [[top, bottom], [left, right]] = [this.range(0), this.range(1)];
    const stride = Math.ceil((bottom - top) / MOST_ROWS);
    for (let line = top; line < bottom; line += stride) {
      const column = this.columns[line] ?? -1;
      if (column >= left && column < right) visit(line, column);
    }
    return stride;
  }

  private redraw(): void {
    if (this.isDue) return;
    this.isDue = true;
    requestAnimationFrame(() => {
      this.isDue = false;
      this.draw();
    });
  }

  private draw(): void {
    const side = Math.round(this.canvas.clientWidth * devicePixelRatio);
    const pen = Object.assign(this.canvas, { width: side, height: side }).getContext("2d");
    if (!pen || this.columns.length === 0) return;
    const [[top, bottom], [left, right], cell] = [this.range(0), this.range(1), side / this.span];
    const y = (line: number) => (line - this.middle[0]) * cell + side / 2;
    const x = (line: number) => (line - this.middle[1]) * cell + side / 2;
    const [queens, blocks] = [[] as Pair[], new Uint32Array(BLOCKS * BLOCKS)];
    const [down, across] = [BLOCKS / (bottom - top), BLOCKS / (right - left)];
    let seen = 0;
    const stride = this.eachQueen((line, column) => {
      if (seen++ < MOST_DOTS) queens.push([line, column]);
      blocks[Math.floor((line - top) * down) * BLOCKS + Math.floor((column - left) * across)]! += 1;
    });
    pen.fillStyle = LIGHT;
    pen.fillRect(0, 0, side, side);
    pen.fillStyle = DARK;
    for (let line = top; line < bottom && this.span <= MOST_SQUARES; line++) {
      for (let column = left + ((line + left + 1) % 2); column < right; column += 2) {
        pen.fillRect(x(column), y(line), cell, cell);
      }
    }
    Object.assign(pen, { fillStyle: INK, font: `${cell * 0.85}px serif`, textAlign: "center", textBaseline: "middle" });
    const dot = Math.min(Math.max(120 / Math.sqrt(seen), 1.5), 7) * devicePixelRatio;
    if (seen > MOST_DOTS) shade(pen, blocks, side);
    for (const [line, column] of seen > MOST_DOTS ? [] : queens) {
      if (this.span <= MOST_SQUARES) pen.fillText("♛", x(column + 0.5), y(line + 0.55));
      else pen.fillRect(x(column + 0.5) - dot / 2, y(line + 0.5) - dot / 2, dot, dot);
    }
    const [only] = queens;
    const contents =
      seen === 1 && only
        ? `one queen, at row ${grouped(only[0] + 1)}, column ${grouped(only[1] + 1)}`
        : `${stride > 1 ? "about " : ""}${grouped(seen * stride)} queens${seen > MOST_DOTS ? ", darker where they crowd" : ""}`;
    const lines = (first: number, end: number) => `${grouped(first + 1)} to ${grouped(end)}`;
    this.caption.textContent = `Rows ${lines(top, bottom)}, columns ${lines(left, right)}: ${contents}.`;
  }
}

function shade(pen: CanvasRenderingContext2D, blocks: Uint32Array, side: number): void {
  const most = Math.max(...blocks);
  const edge = (block: number) => Math.round((block * side) / BLOCKS);
  blocks.forEach((queens, block) => {
    const [down, across] = [Math.floor(block / BLOCKS), block % BLOCKS];
    pen.globalAlpha = (0.85 * queens) / most;
    pen.fillRect(edge(across), edge(down), edge(across + 1) - edge(across), edge(down + 1) - edge(down));
  });
}
