// The clues of a Sudoku.

import type { Pair } from "../../protocol.ts";
import { button, element, hint, row, textField } from "../dom.ts";
import { Line } from "../line.ts";
import { Squares } from "../squares.ts";
import type { Desk, Editor } from "./editor.ts";

const EXAMPLE = ".....3.....682.7...9....2...89....376..7.2..845....61...1....6...8.549.....2.....";
const CELLS = /^[\d.]{81}$/;
const BLANK = ".".repeat(81);

export const FIRST_SUDOKU = Line.of("sudoku", [EXAMPLE]);

export function sudokuEditor(desk: Desk): Editor {
  const clues = () => {
    const [typed = ""] = desk.line.parts.operands;
    return (CELLS.test(typed) ? typed : (desk.facts?.clues?.join("") ?? BLANK)).replaceAll("0", ".");
  };
  const restate = (puzzle: string) => desk.change(desk.line.with({ operands: [puzzle], input: null }));
  const cell = ([line, column]: Pair) => 9 * line + column;
  const describe = (square: Pair) => `${clues().charAt(cell(square)).replace(".", "no")} clue`;
  const squares = new Squares(describe, () => undefined);
  const write = (digit: string) => restate([...clues()].with(cell(squares.at), digit).join(""));
  squares.cursor.classList.add("lasting");
  squares.cursor.addEventListener("keydown", ({ key }) => {
    if (/^[1-9]$/.test(key)) write(key);
    else if (["0", ".", "Backspace", "Delete"].includes(key)) write(".");
  });
  const keys = [..."123456789"].map((digit) => button(digit, () => write(digit)));
  const pad = element(
    "div",
    { className: "pad five", role: "group", ariaLabel: "Clue" },
    ...keys,
    button("×", () => write("."), "Erase"),
  );
  const puzzle = textField("Or paste all 81 cells", (typed) =>
    CELLS.test(typed) ? restate(typed) : desk.change(desk.line.with({ operands: ["-"], input: typed })),
  );
  const starts = row(
    button("Empty grid", () => restate(BLANK)),
    button("Example", () => restate(EXAMPLE)),
  );
  return {
    controls: [hint("Click a cell, and type its clue or press it below the grid."), puzzle.label, starts],
    show: () => puzzle.show(clues()),
    decorate(stage) {
      squares.attach(stage, 9);
      if (!pad.parentNode) stage.root.append(pad);
    },
  };
}
