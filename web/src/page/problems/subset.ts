// Amounts and a target.

import { element, hint, textArea, textField, tick } from "../dom.ts";
import { Line } from "../line.ts";
import type { Desk, Editor } from "./editor.ts";

export const FIRST_SUM = Line.of(
  "subset",
  [],
  [
    ["--numbers", "5 6 10 11 16 23"],
    ["--target", "44"],
  ],
);

export function subsetEditor(desk: Desk): Editor {
  const set = (flag: string) => (value: string | boolean) => desk.change(desk.line.set(flag, value));
  const amounts = textArea("Amounts", (typed) => {
    desk.change(desk.line.with({ operands: [], input: null }).set("--numbers", typed.replace(/\s+/g, " ") || " "));
  });
  const target = textField("Target", set("--target"));
  const [fewest, closest] = [tick("As few as can be", set("--fewest")), tick("As close as can be", set("--closest"))];
  return {
    controls: [hint("Which amounts add up to the target?"), amounts.label, target.label, fewest.label, closest.label],
    show() {
      amounts.show(desk.line.value("--numbers") || (desk.facts?.amounts?.join(" ") ?? ""));
      target.show(desk.line.value("--target"));
      fewest.show(desk.line.has("--fewest"));
      closest.show(desk.line.has("--closest"));
    },
    depict(items) {
      const [all, taken] = [desk.facts?.amounts, new Set(Array.from(items))];
      if (!all) return null;
      const chip = (amount: string, item: number) =>
        element("li", { className: taken.has(item) ? "taken" : "" }, taken.has(item) && "✓ ", amount);
      return element("ul", { className: "chips", ariaLabel: "Amounts, with a tick on those taken" }, ...all.map(chip));
    },
  };
}
