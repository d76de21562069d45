// Drawing a graph on its picture: a click on the ground adds a vertex, and clicks on two join or part them.

import type { Pair } from "../../protocol.ts";
import { button, element, fill, hint, row } from "../dom.ts";
import type { Figure } from "../figure.ts";
import type { Line } from "../line.ts";
import type { Desk } from "./editor.ts";

/** The side of a vertex's button, in the picture's units. */
const TARGET = 40;
const MOST_VERTICES = 150;
const SHEET = [420, 360];

export interface Drawn {
  names: string[];
  edges: Pair[];
  /** The picture's width and height, and then each vertex's place. Without them the library lays it out. */
  sheet: number[];
}

/** The line about this graph, which it holds as Graphviz text. */
export function about(line: Line, { names, edges, sheet }: Drawn): Line {
  const ids = names.map((name) => (/^[1-9]\d*$/.test(name) ? name : `"${name.replaceAll('"', '\\"')}"`));
  const joined = edges.map(([from, to]) => `${ids[from]} -- ${ids[to]}`);
  const input = `graph {\n  ${ids.join("; ")}\n${joined.length > 0 ? `  ${joined.join("; ")}\n` : ""}}\n`;
  return withGraph(line, "-", input).note("at", sheet.map(Math.round).join());
}

/** The line about another graph, without what it said of the last one's file. */
export function withGraph(line: Line, operand: string, input: string | null): Line {
  const reading = ["--input-format", "--columns", "--header", "--no-header", "--encoding", "--directed", "--from"];
  return line
    .with({ operands: [operand], input })
    .without(...reading)
    .note("at", "");
}

export class Drawing {
  private readonly ground = element("div", { className: "overlay whole" });
  private readonly remover = button("Remove vertex", () => this.remove());
  private readonly adder = button("Add vertex", () => this.add(this.freePlace()));
  readonly controls = element(
    "div",
    { className: "controls" },
    hint("To draw, click the ground for a new vertex, and two vertices to join or part them."),
    row(
      this.adder,
      this.remover,
      button("Start afresh", () => this.restate({ names: ["1"], edges: [], sheet: [...SHEET, 210, 60] })),
    ),
  );
  private drawn?: Drawn;
  private chosen?: number;

  constructor(private readonly desk: Desk) {
    this.ground.onclick = ({ target, offsetX, offsetY }) => {
      const scale = (this.drawn?.sheet[0] ?? 0) / this.ground.clientWidth;
      if (target === this.ground) this.add([offsetX * scale, offsetY * scale]);
    };
    this.ground.onkeydown = ({ key, target }) => {
      if (key === "Escape") this.choose(undefined);
      if (key !== "Delete" && key !== "Backspace") return;
      this.choose(Array.from(this.ground.children).indexOf(target as Element));
      this.remove();
    };
  }

  attach(stage: Figure): void {
    const [graph, svg] = [this.desk.facts?.graph, stage.svg];
    const isPlain = graph?.isPlain && graph.names.every((name) => !/[\\\p{Cc}]/u.test(name));
    const circles = Array.from(svg?.querySelectorAll<SVGCircleElement>(".vertex circle") ?? []);
    const isDrawable = graph && svg && isPlain && circles.length > 0 && graph.names.length <= MOST_VERTICES;
    this.adder.disabled = !isDrawable;
    if (!isDrawable) {
      delete this.drawn;
      this.choose(undefined);
      return this.ground.remove();
    }
    const places = circles.map(({ cx, cy }): Pair => [cx.baseVal.value, cy.baseVal.value]);
    this.drawn = { ...graph, sheet: [svg.viewBox.baseVal.width, svg.viewBox.baseVal.height, ...places.flat()] };
    if (this.ground.parentNode !== stage.frame) stage.frame.append(this.ground);
    // The buttons stay while they can, and so does the keyboard's place among them.
    if (this.ground.children.length !== places.length) {
      const hadFocus = this.ground.contains(document.activeElement);
      fill(this.ground, ...places.map((_, vertex) => button("", () => this.press(vertex))));
      if (hadFocus) this.ground.querySelector("button")?.focus({ preventScroll: true });
    }
    this.ground.querySelectorAll("button").forEach((target, vertex) => {
      const [x, y] = places[vertex] ?? [0, 0];
      stage.place(target, { x: x - TARGET / 2, y: y - TARGET / 2, width: TARGET, height: TARGET });
      target.ariaLabel = target.title = `Vertex ${circles[vertex]?.textContent}`;
    });
    this.choose(this.chosen !== undefined && this.chosen < places.length ? this.chosen : undefined);
  }

  private choose(vertex: number | undefined): void {
    this.chosen = vertex;
    this.remover.disabled = vertex === undefined || this.drawn?.names.length === 1;
    this.ground.querySelectorAll("button").forEach((target, own) => (target.ariaPressed = String(own === vertex)));
  }

  private press(vertex: number): void {
    const { drawn, chosen } = this;
    if (!drawn || chosen === undefined || chosen === vertex) return this.choose(chosen === vertex ? undefined : vertex);
    const others = drawn.edges.filter((edge) => !(edge.includes(chosen) && edge.includes(vertex)));
    this.restate({ ...drawn, edges: others.length < drawn.edges.length ? others : [...others, [chosen, vertex]] });
  }

  /** The new vertex is joined to the chosen one, if there is one. */
  private add(place: Pair): void {
    const { drawn, chosen } = this;
    if (!drawn) return;
    const { names, edges, sheet } = drawn;
    let name = names.length + 1;
    while (names.includes(String(name))) name += 1;
    const inside = place.map((at, axis) => Math.min(Math.max(at, TARGET / 2), (sheet[axis] ?? 0) - TARGET / 2));
    const joined: Pair[] = chosen === undefined ? [] : [[chosen, names.length]];
    this.restate({ names: [...names, String(name)], edges: [...edges, ...joined], sheet: [...sheet, ...inside] });
  }

  private remove(): void {
    const { drawn, chosen } = this;
    if (!drawn || chosen === undefined || this.remover.disabled) return;
    const shifted = (edge: Pair) => edge.map((end) => (end > chosen ? end - 1 : end)) as Pair;
    const edges = drawn.edges.filter((edge) => !edge.includes(chosen)).map(shifted);
    this.restate({ names: drawn.names.toSpliced(chosen, 1), edges, sheet: drawn.sheet.toSpliced(2 + 2 * chosen, 2) });
  }

  /** The point of a coarse grid that is farthest from every vertex. */
  private freePlace(): Pair {
    const [width = 0, height = 0, ...taken] = this.drawn?.sheet ?? [];
    const room = ([x, y]: Pair) =>
      Math.min(...taken.map((own, at) => (at % 2 ? Infinity : Math.hypot(own - x, (taken[at + 1] ?? 0) - y))));
    const grid = Array.from({ length: 49 }, (_, at): Pair => [
      (((at % 7) + 1) * width) / 8,
      ((Math.floor(at / 7) + 1) * height) / 8,
    ]);
    return grid.reduce((best, point) => (room(point) > room(best) ? point : best));
  }

  private restate(drawn: Drawn): void {
    this.drawn = drawn;
    this.choose(undefined);
    this.desk.change(about(this.desk.line, drawn));
  }
}
