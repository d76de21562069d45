// The controls of how to search, which are the same for every problem.

import type { Facts } from "../protocol.ts";
import { button, element, menu, numberField, row, tick } from "./dom.ts";
import type { Change, Line, Mode } from "./line.ts";

const METHODS: Record<string, string> = {
  textbook: "Plain backtracking",
  backtrack: "Look-ahead backtracking",
  "min-conflicts": "Min-conflicts",
  repair: "Repair",
  anneal: "Simulated annealing",
  sat: "Clause learning",
  construct: "A formula",
};
export const TREES = ["textbook", "backtrack"];
export const LOCAL = ["min-conflicts", "repair", "anneal"];

/** The methods of an instance. Whatever can be repaired can be annealed. */
export function methodsOf(facts: Facts | null): string[] {
  const own = facts?.methods ?? [];
  return own.some((method) => LOCAL.includes(method)) ? [...new Set([...own, "anneal"])] : own;
}

export function named(methods: string[]): Record<string, string> {
  const known = Object.keys(METHODS).filter((method) => methods.includes(method));
  return Object.fromEntries([...new Set([...known, ...methods])].map((method) => [method, METHODS[method] ?? method]));
}

const OF_METHOD = ["--start", "--pick", "--shuffle", "--restarts", "--noise", "--tabu", "--temperature", "--no-prune"];
const STEPPING = [...TREES, ...LOCAL];

/** The same problem and seed in another mode. Solve and Watch share their method too. */
export function inMode(line: Line, mode: Mode, facts: Facts | null): Line {
  const n = facts?.board?.n ?? 0;
  if (mode === "race") {
    const budgets = ["--max-steps", "--max-nodes", "--max-clauses"];
    const race = line.asking("compare").set("--runs", n >= 1000 ? "3" : "20");
    return budgets.reduce((own, flag) => own.set(flag, "20000"), race);
  }
  if (mode !== "watch" && mode !== "solve") return line.asking(mode);
  const solving = line.parts.verb === "solve" ? line.without("--watch") : line.asking("solve");
  if (mode === "solve") return solving;
  const chosen = solving.value("--method");
  const isUsable = (method: string) => STEPPING.includes(method) && methodsOf(facts).includes(method);
  if (isUsable(chosen)) return solving.set("--watch", true);
  const method = [...(n > 32 || LOCAL.includes(chosen) ? LOCAL : []), ...TREES].find(isUsable) ?? "textbook";
  return solving
    .without(...OF_METHOD)
    .set("--method", method)
    .set("--watch", true);
}

/** The line with another method, if its own does not apply to the instance. */
export function refitted(line: Line, facts: Facts | null): Line | null {
  const chosen = line.value("--method");
  if (!facts || !chosen || methodsOf(facts).includes(chosen)) return null;
  return line.mode === "watch" ? inMode(line, "watch", facts) : line.without("--method", ...OF_METHOD);
}

export function settings(current: () => Line, change: Change) {
  const setter = (flag: string) => (value: string | boolean) => change(current().set(flag, value));
  const method = menu("Method", {}, (value) =>
    change(
      current()
        .without(...OF_METHOD)
        .set("--method", value),
    ),
  );
  const starts = { "": "Greedily", random: "At random", "same-column": "All in one column" };
  const start = menu("Place the queens first", starts, setter("--start"));
  const picks = { "": "Any queen in conflict", "most-conflicted": "One with the most conflicts" };
  const pick = menu("Move", picks, setter("--pick"));
  const shuffle = tick("Try choices in a random order", setter("--shuffle"));
  const seed = numberField("Seed", setter("--seed"), 0, "0");
  const runs = numberField("Seeds to race", setter("--runs"), 1, "10");
  const limit = menu("Time limit", { "": "None", "2s": "2 s", "10s": "10 s", "60s": "1 min" }, setter("--time-limit"));
  const seeding = row(
    seed.label,
    button("New seed", () => setter("--seed")(String(Math.floor(Math.random() * 1e4)))),
  );
  const controls = [method, start, pick, shuffle, runs].map(({ label }) => label);
  return {
    root: element("div", { className: "controls" }, ...controls, seeding, limit.label),
    show(line: Line, facts: Facts | null): void {
      const [{ mode }, chosen] = [line, line.value("--method")];
      const fitting = { watch: STEPPING, count: TREES, estimate: TREES }[mode as string];
      const methods = named(methodsOf(facts).filter((own) => fitting?.includes(own) ?? true));
      method.offer(
        mode === "watch" ? methods : { "": mode === "estimate" ? "The plainest tree" : "The fastest", ...methods },
      );
      const flags = { method, start, pick, seed, runs, "time-limit": limit };
      for (const [name, field] of Object.entries(flags)) field.show(line.value(`--${name}`));
      shuffle.show(line.has("--shuffle"));
      const isSolving = line.parts.verb === "solve";
      method.label.hidden = mode === "race";
      runs.label.hidden = mode !== "race";
      start.label.hidden = pick.label.hidden = !(isSolving && facts?.board && chosen === "min-conflicts");
      shuffle.label.hidden = !(isSolving && TREES.includes(chosen));
    },
  };
}
