// The problems that have controls. The others can still be typed as a line.

import type { Line } from "../line.ts";
import type { Desk, Editor } from "./editor.ts";
import { FIRST_CIRCUIT, FIRST_COLOURING, graphEditor } from "./graph.ts";
import { FIRST_NUMBER, keypadEditor } from "./keypad.ts";
import { FIRST_BOARD, queensEditor } from "./queens.ts";
import { FIRST_SUM, subsetEditor } from "./subset.ts";
import { FIRST_SUDOKU, sudokuEditor } from "./sudoku.ts";

export type { Desk, Editor };

export const PROBLEMS: Record<string, { title: string; first: Line; editor: (desk: Desk) => Editor }> = {
  queens: { title: "n-Queens", first: FIRST_BOARD, editor: queensEditor },
  color: { title: "Graph colouring", first: FIRST_COLOURING, editor: graphEditor },
  hamilton: { title: "Hamiltonian circuit", first: FIRST_CIRCUIT, editor: graphEditor },
  subset: { title: "Subset sum", first: FIRST_SUM, editor: subsetEditor },
  keypad: { title: "Keypad words", first: FIRST_NUMBER, editor: keypadEditor },
  sudoku: { title: "Sudoku", first: FIRST_SUDOKU, editor: sudokuEditor },
};
