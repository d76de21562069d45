// A search step by step, beside its tree or the curve of its conflicts.

import type { Facts, Frame, Scene } from "../../protocol.ts";
import { element, fill, grouped, hint } from "../dom.ts";
import { Figure } from "../figure.ts";
import { LOCAL } from "../settings.ts";
import type { Page } from "./page.ts";

/** As many as Python's `trace` keeps. */
export const MOST_STEPS = 20_000;

const TREE =
  "Each box is a choice. The ringed one is being checked, and dashed ones are pruned. " +
  "In a crowded tree, ×3 stands for three pruned children, and a grey shape for so many nodes.";

function legend({ tree, hasNumbers, picture }: Frame, facts: Facts | null): string {
  if (!picture) return "";
  if (!facts?.board) return facts?.graph ? "A red edge breaks a rule." : "";
  if (tree) return "× marks the squares that the queens so far rule out. A line joins two that attack each other.";
  if (!hasNumbers) return "A line joins two queens that attack each other.";
  return "Each number is the conflicts that this row's queen has on that square. The fewest are blue, and a dashed ring marks where she was.";
}

/** The words of a step, which a screen reader hears unless they are rushing by. */
export class Narration {
  readonly root = element("div", { className: "narration" });

  tell({ kind, words, backtracks, counters }: Frame, isPlaying: boolean): void {
    this.root.ariaLive = isPlaying ? "off" : "polite";
    const levels = `${grouped(backtracks)} level${backtracks > 1 ? "s" : ""}`;
    const back = backtracks > 0 && `↑ back ${levels}, as no choice is left below. `;
    fill(this.root, element("p", {}, back, element("span", { className: kind }, words)), hint(counters));
  }
}

export async function showSteps(page: Page, bare: Scene): Promise<void> {
  const { main, stage, slots, keep } = page;
  page.depict(stage, bare);
  const { steps, isCut, ending } = await main.call("record", "main", MOST_STEPS);
  if (isCut)
    page.status.say(
      "open",
      `the first ${grouped(steps)} steps of a longer search`,
      "Solve goes on with it, without the pictures.",
    );
  else page.status.end(ending);
  if (steps === 0) return fill(slots.lead, hint("This was settled without any step to show."));
  const [narration, beside] = [new Narration(), new Figure()];
  fill(slots.lead, narration.root);
  fill(slots.aside, beside.root);
  if (bare.picture) keep.offer("picture", "step.svg", () => stage.source);
  keep.offer("tree or curve", "search.svg", () => beside.source);
  // The start of a local search is a frame, and no step.
  const noun = LOCAL.includes(page.line.value("--method")) ? "Frame" : "Step";
  const draw = async (index: number, isPlaying: boolean) => {
    const frame = await main.call("frame", "main", index, slots.aside.clientWidth);
    if (!frame) return;
    page.depict(stage, frame.state ? frame : bare, legend(frame, page.facts));
    beside.show(frame.tree ?? frame.curve, frame.tree ? TREE : "");
    narration.tell(frame, isPlaying);
  };
  page.player.load({ noun, frames: steps, draw }, page.line.noted("step"));
}
