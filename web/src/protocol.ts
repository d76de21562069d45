// The shapes of the JSON that the library's `cli/browser` gives.

export type Pair = [number, number];

/** A flag with its value, or with null if it takes none. */
export type Option = [flag: string, value: string | null];

/** The parts of a command line. */
export interface Parsed {
  verb: string;
  problem: string;
  operands: string[];
  options: Option[];
  /** Its here-document. */
  input: string | null;
  remark: string;
}

/** An instance as it was read. What is too large to change by hand is null. */
export interface Facts {
  description: string;
  methods: string[];
  board: { n: number; squares: { given: Pair[]; blocked: Pair[] } | null } | null;
  graph: { names: string[]; edges: Pair[]; isPlain: boolean } | null;
  amounts: string[] | null;
  clues: number[] | null;
}

export interface Ending {
  status: string;
  /** Each message to standard error. */
  said: string[];
}

export interface News {
  phase: string;
  done: number | null;
  words: string;
}

export interface Recording {
  steps: number;
  isCut: boolean;
  ending: Ending;
}

/** A search at one moment: its picture as SVG, and its columns, colours, route, items, cells or letters. */
export interface Scene {
  picture: string | null;
  state: ArrayLike<number> | null;
}

export interface Frame extends Scene {
  kind: "promising" | "pruned" | "solution" | "start" | "move" | "stay";
  words: string;
  backtracks: number;
  counters: string;
  /** Whether the picture has the conflicts of one row. */
  hasNumbers: boolean;
  tree: string | null;
  curve: string | null;
}

export interface Probe extends Scene {
  terms: { weight: string; children: number; open: number; product: string; sum: string; choice: string | null }[];
  mean: string;
  truth: string | null;
  chart: string | null;
}
