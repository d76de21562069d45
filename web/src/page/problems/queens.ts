// The size of a board, its given queens and its blocked squares.

import type { Pair } from "../../protocol.ts";
import { button, grouped, hint, menu, numberField, row } from "../dom.ts";
import { Line } from "../line.ts";
import { BoardMap } from "../map.ts";
import { Squares } from "../squares.ts";
import type { Desk, Editor } from "./editor.ts";

export const FIRST_BOARD = Line.of("queens", ["8"]);

type Mark = "given" | "blocked";
const MARKS: Mark[] = ["given", "blocked"];

const written = ([line, column]: Pair) => `${line + 1},${column + 1}`;

export function queensEditor(desk: Desk): Editor {
  let tool: Mark = "given";
  /** Those of a file or a recipe are known only once it has been read. */
  const marked = (mark: Mark): string[] => {
    const typed = desk.line.parts.options.flatMap(([flag, square]) => (flag === `--${mark}` && square ? [square] : []));
    return /^[\d,_.]+[a-z]?\d*$/i.test(desk.line.parts.operands[0] ?? "")
      ? typed
      : (desk.facts?.board?.squares?.[mark].map(written) ?? typed);
  };
  const restate = (n: string, squares: (mark: Mark) => string[]) => {
    const fits = (square: string) => square.split(",").every((line) => Number(line) <= Number(n));
    let line = desk.line.with({ operands: [n], input: null }).without("--diagonals", "--from");
    for (const mark of MARKS) line = line.set(`--${mark}`, ...squares(mark).filter(fits));
    desk.change(line);
  };
  const present = () => String(desk.facts?.board?.n ?? 8);
  const toggle = (square: string) =>
    restate(present(), (mark) => {
      const others = marked(mark).filter((own) => own !== square);
      const wasMarked = MARKS.some((own) => marked(own).includes(square));
      return mark === tool && !wasMarked ? [...others, square] : others;
    });
  const describe = (square: Pair) => MARKS.find((mark) => marked(mark).includes(written(square))) ?? "free";
  const squares = new Squares(describe, (square) => toggle(written(square)));
  const size = numberField("Queens", (typed) => restate(typed || "8", marked), 1);
  const sizes = [8, 30, 1000, 1e6].map((n) =>
    button(n < 1e6 ? grouped(n) : "1 million", () => restate(String(n), () => []), `${grouped(n)} queens`),
  );
  const tools = menu(
    "A click on a square",
    { given: "Gives a queen", blocked: "Blocks it" },
    (it) => (tool = it as Mark),
  );
  const clear = button("Clear", () => restate(present(), () => []), "Clear the given queens and blocked squares");
  const marking = row(tools.label, clear);
  const map = new BoardMap((view) => desk.note("view", view));
  return {
    controls: [hint("No two queens may share a row, a column or a diagonal."), size.label, row(...sizes), marking],
    show() {
      const [typed = ""] = desk.line.parts.operands;
      size.show(/^\d+$/.test(typed) ? typed : String(desk.facts?.board?.n ?? ""));
      clear.disabled = MARKS.every((mark) => marked(mark).length === 0);
      tools.label.hidden = (desk.facts?.board?.n ?? 0) > 128;
      marking.hidden = tools.label.hidden && clear.disabled;
    },
    decorate: (stage) => squares.attach(stage, desk.facts?.board?.n ?? 1),
    depict(columns, isMain) {
      if (!isMain || desk.line.mode !== "solve" || columns.length === 0) return null;
      map.show(columns, desk.line.noted("view"));
      return map.root;
    },
  };
}
