// The state of the page, which is a command line.

import type { Option, Parsed } from "../protocol.ts";

export type Mode = "solve" | "watch" | "count" | "estimate" | "race";

/** The options that say how to search and where to write. They do not outlast a change of mode. */
const SEARCHING = new Set(
  `method threads max-steps max-nodes max-clauses restarts shuffle noise tabu temperature start pick probes width runs
   watch picture output output-format no-solution trace save-state json quiet limit samples depth first order dot shard
   no-prune unused-columns good-enough gap alternatives apart solution smallest-first`
    .split(/\s+/)
    .map((name) => `--${name}`),
);

function quoted(word: string): string {
  return /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;
}

/** The page is told of each change by a new line. */
export type Change = (line: Line) => void;

export class Line {
  constructor(readonly parts: Readonly<Parsed>) {}

  static of(problem: string, operands: string[], options: Option[] = [], input: string | null = null): Line {
    return new Line({ verb: "solve", problem, operands, options, input, remark: "" });
  }

  with(parts: Partial<Parsed>): Line {
    return new Line({ ...this.parts, ...parts });
  }

  has(flag: string): boolean {
    return this.parts.options.some(([own]) => own === flag);
  }

  value(flag: string): string {
    return this.parts.options.find(([own]) => own === flag)?.[1] ?? "";
  }

  /** The line with a flag once for each value. `true` is a flag without one, and `false` and "" are none. */
  set(flag: string, ...values: (string | boolean)[]): Line {
    const added = values.filter(Boolean).map((value): Option => [flag, typeof value === "string" ? value : null]);
    const { options } = this.parts;
    const others = options.filter(([own]) => own !== flag);
    const place = this.has(flag) ? options.findIndex(([own]) => own === flag) : others.length;
    return this.with({ options: others.toSpliced(place, 0, ...added) });
  }

  without(...flags: string[]): Line {
    return this.with({ options: this.parts.options.filter(([own]) => !flags.includes(own)) });
  }

  /** What only the page needs, such as the step that it shows, is in the line's remark as `name=value`. */
  noted(name: string): string {
    const note = this.parts.remark.split(" ").find((word) => word.startsWith(`${name}=`));
    return note?.slice(name.length + 1) ?? "";
  }

  note(name: string, value: string): Line {
    const others = this.parts.remark.split(" ").filter((word) => word && !word.startsWith(`${name}=`));
    return this.with({ remark: [...others, ...(value ? [`${name}=${value}`] : [])].join(" ") });
  }

  /** The size of a drawn graph's picture, and the place of each vertex. */
  get sheet(): number[] {
    const numbers = this.noted("at").split(",").map(Number);
    const isSound = numbers.length >= 4 && numbers.every((number) => number > 0 && number < 1e5);
    return isSound ? numbers : [];
  }

  /** Another verb shows what it prints, as `solve` and `count` do. */
  get mode(): Mode | null {
    const modes: Record<string, Mode> = { solve: "solve", count: "count", estimate: "estimate", compare: "race" };
    return this.has("--watch") ? "watch" : (modes[this.parts.verb] ?? null);
  }

  /** The same problem and seed under another verb. */
  asking(verb: string): Line {
    const options = this.parts.options.filter(([flag]) => !SEARCHING.has(flag));
    const line = this.with({ verb, options, remark: "" }).note("at", this.noted("at"));
    return verb === "solve" || verb === "compare" ? line.without("--fundamental") : line.without("--from");
  }

  /** As a shell takes it, without the program's name. */
  toString(): string {
    const { verb, problem, operands, options, input, remark } = this.parts;
    const flags = options.map(([flag, value]) => {
      return value === null ? flag : `${flag}${value.startsWith("-") && value !== "-" ? "=" : " "}${quoted(value)}`;
    });
    const isLikeFlag = operands.some((operand) => /^-./.test(operand));
    const words = isLikeFlag ? [...flags, "--", ...operands.map(quoted)] : [...operands.map(quoted), ...flags];
    const [head, tail] = [[verb, problem, ...words].join(" "), remark && ` # ${remark}`];
    if (input === null) return head + tail;
    let end = "END";
    while (input.includes(end)) end += "_";
    return `${head} <<'${end}'${tail}\n${input.replace(/\n?$/, "\n")}${end}`;
  }
}
