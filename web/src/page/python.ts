// The Python that repeats a line.

import type { Facts } from "../protocol.ts";
import type { Line } from "./line.ts";

/** JSON's strings and lists are Python's too. */
const literal = (value: unknown): string =>
  Array.isArray(value) ? `[${value.map(literal).join(", ")}]` : JSON.stringify(value);

const NUMBERS = [
  "seed",
  "threads",
  "max-steps",
  "max-nodes",
  "max-clauses",
  "noise",
  "tabu",
  "temperature",
  "probes",
  "width",
  "runs",
];
/** The options that are keywords of a verb, and those that are keywords of a problem. */
const OF_VERB = [...NUMBERS, "time-limit", "method", "restarts", "shuffle"];
const OF_PROBLEM = "torus no-three-in-line fundamental start pick colours path fewest closest reduced phrases".split(
  " ",
);
/** These are in the problem's own arguments. */
const STATED = ["given", "blocked", "numbers", "target", "words", "watch"];

function keyword(flag: string, value: string | null): string | null {
  const name = flag.replace("colours", "colors").replaceAll("-", "_");
  if (value === null) return `${name}=True`;
  if (flag === "time-limit") return /^[1-9]\d*s$/.test(value) ? `${name}=${value.slice(0, -1)}` : null;
  if (!NUMBERS.includes(flag) && flag !== "colours") return `${name}=${literal(value)}`;
  return /^(0|[1-9]\d*)(\.\d+)?$/.test(value) ? `${name}=${value}` : null;
}

/** The problem's class with its arguments, if the page knows all of the instance. */
function stated(line: Line, { board, graph, amounts, clues }: Facts): [string, ...string[]] | null {
  const { problem, operands, input } = line.parts;
  if (board?.squares) {
    const lists = Object.entries(board.squares).filter(([, squares]) => squares.length > 0);
    const pairs = lists.map(([name, squares]) => `${name}=[${squares.map((it) => `(${it.join(", ")})`).join(", ")}]`);
    return ["Queens", String(board.n), ...pairs];
  }
  if (graph?.isPlain) {
    const later = graph.names.map((): unknown[] => []);
    graph.edges.forEach(([from, to]) => later[from]?.push(graph.names[to]));
    const entries = graph.names.map((name, vertex) => `${literal(name)}: ${literal(later[vertex])}`);
    return [problem === "color" ? "Coloring" : "Hamilton", `{${entries.join(", ")}}`];
  }
  const target = line.value("--target");
  if (amounts && /^-?\d+(\.\d\d?)?$/.test(target)) return ["SubsetSum", literal(amounts), literal(target)];
  if (clues) return ["Sudoku", literal(clues.join(""))];
  if (problem === "latin" && /^[1-9]\d*$/.test(operands[0] ?? "")) return ["LatinSquare", ...operands];
  if (problem !== "keypad") return null;
  if (!line.has("--words")) return ["Keypad", literal(operands[0])];
  const words = input?.trim().split("\n") ?? [""];
  return words.every((word) => /^[a-z]+$/.test(word)) ? ["Keypad", literal(operands[0]), literal(words)] : null;
}

const SHOWN: Record<string, string> = { solve: ".solution", count: ".count", estimate: ".estimate", compare: ".runs" };

function direct(line: Line, facts: Facts): string | null {
  const options = line.parts.options.map(([flag, value]) => [flag.slice(2), value] as const);
  const keywords = (flags: string[]) => options.filter(([flag]) => flags.includes(flag)).map((it) => keyword(...it));
  const [[name, ...operands] = [], ofProblem, ofVerb] = [
    stated(line, facts) ?? undefined,
    keywords(OF_PROBLEM),
    keywords(OF_VERB),
  ];
  const { verb } = line.parts;
  const isKnown = options.every(([flag]) => [OF_VERB, OF_PROBLEM, STATED].some((flags) => flags.includes(flag)));
  const isTrace = line.mode === "watch";
  if (!name || !isKnown || !SHOWN[verb] || [...ofProblem, ...ofVerb].includes(null)) return null;
  if (isTrace && verb !== "solve") return null;
  const call = `(${["problem", ...ofVerb].join(", ")})`;
  const step = Math.max(Math.floor(Number(line.noted("step"))) || 1, 1) - 1;
  const ending = isTrace ? `trace = qs.trace${call}\nprint(trace[${step}])` : `print(qs.${verb}${call}${SHOWN[verb]})`;
  return `import queenside as qs\n\nproblem = qs.${name}(${[...operands, ...ofProblem].join(", ")})\n${ending}`;
}

/** What the package has no words for is left to the command, which it installs. */
function throughCommand(line: Line): string {
  const { verb, problem, operands, options, input } = line.without("--watch").parts;
  const flags = options.map(([flag, value]) => (value === null ? flag : `${flag}=${value}`));
  const fed = input === null ? "" : `, input=${literal(input)}.encode()`;
  return `import subprocess\n\nsubprocess.run(${literal(["queenside", verb, problem, ...flags, "--", ...operands])}${fed})`;
}

export function python(line: Line, facts: Facts | null): string {
  return (facts && direct(line, facts)) ?? throughCommand(line);
}
