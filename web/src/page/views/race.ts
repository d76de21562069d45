// Two methods side by side on one instance, and every method over many seeds.

import type { Recording, Scene } from "../../protocol.ts";
import { element, fill, hint, menu } from "../dom.ts";
import { Stopped } from "../engine.ts";
import { Figure } from "../figure.ts";
import { LOCAL, methodsOf, named, TREES } from "../settings.ts";
import type { Page } from "./page.ts";
import { report, writtenPicture } from "./printed.ts";
import { MOST_STEPS, Narration } from "./watch.ts";

const CHART = "race.svg";

class Lane {
  readonly root: HTMLElement;
  private readonly narration = new Narration();
  private readonly result = element("p", { className: "result" });
  private recording?: Recording;

  /** The line's remark has its method under the name `side`. */
  constructor(
    private readonly page: Page,
    private readonly side: string,
    private readonly method: string,
    private readonly figure: Figure,
    methods: string[],
  ) {
    const choice = menu(`Method on the ${side}`, named(methods), (own) => page.change(page.line.note(side, own)));
    choice.show(method);
    this.root = element("div", { className: "lane" }, choice.label, this.result, this.figure.root, this.narration.root);
  }

  /** Gives the number of its steps. */
  async record(bare: Scene): Promise<number> {
    const { page, side } = this;
    page.depict(this.figure, bare);
    try {
      const line = page.line.asking("solve").set("--method", this.method);
      await page.load(page.side, side, line.set("--time-limit", line.value("--time-limit") || "2s"));
      this.recording = await page.side.call("record", side, MOST_STEPS);
    } catch (error) {
      if (error instanceof Stopped || !(error instanceof Error)) throw error;
      this.result.textContent = error.message;
    }
    return this.recording?.steps ?? 0;
  }

  async draw(index: number): Promise<void> {
    if (!this.recording) return;
    const { steps, isCut, ending } = this.recording;
    const frame = await this.page.side.call(
      "frame",
      this.side,
      Math.max(Math.min(index, steps - 1), 0),
      this.root.clientWidth,
    );
    const isOver = index + 1 >= steps;
    const verdict = { solved: "✓ Solved", none: "✓ Proved to have no solution" }[ending.status] ?? "Stopped";
    this.result.textContent = isOver && !isCut ? verdict : "Still searching";
    this.result.className = this.result.textContent.startsWith("✓") ? "result good" : "result";
    if (!frame) return;
    if (frame.picture || (frame.state && !this.page.facts?.board)) this.page.depict(this.figure, frame);
    else this.page.depict(this.figure, { picture: frame.curve ?? frame.tree, state: null });
    this.narration.tell(frame, true);
  }
}

async function showLanes(page: Page, bare: Scene): Promise<void> {
  const methods = [...LOCAL, ...TREES].filter((method) => methodsOf(page.facts).includes(method));
  const usual = { left: methods[0], right: methods.findLast((own) => own !== "anneal" && own !== methods[0]) };
  const lanes = Object.entries(usual).flatMap(([side, first]) => {
    const method = methods.find((own) => own === page.line.noted(side)) ?? first;
    // The left lane has the page's own stage, which takes clicks.
    return method ? [new Lane(page, side, method, side === "left" ? page.stage : new Figure(), methods)] : [];
  });
  const lacks = (kind: string[]) => methods.length > 0 && !methods.some((method) => kind.includes(method));
  fill(
    page.slots.lead,
    lacks(LOCAL) && hint("This problem has no local search."),
    lacks(TREES) && hint("This is too large for exhaustive search."),
    element("div", { className: "lanes" }, ...lanes.map((lane) => lane.root)),
  );
  if (lanes.length === 0) return page.stage.show(null);
  const steps = await Promise.all(lanes.map((lane) => lane.record(bare)));
  const draw = async (index: number) => void (await Promise.all(lanes.map((lane) => lane.draw(index))));
  page.player.load({ noun: "Frame", frames: Math.max(1, ...steps), draw }, page.line.noted("step"));
}

export async function showRace(page: Page, bare: Scene): Promise<void> {
  const { main, slots, keep } = page;
  showLanes(page, bare).catch((error: unknown) => page.fail(error));
  const title = element("h2", {}, "Over many seeds");
  const waiting = hint("Running every method…");
  fill(slots.below, title, waiting);
  if (page.facts) await page.load(main, "main", page.line.set("--picture", CHART));
  const { ending, printed, files } = await main.call("run", "main").catch((error: unknown) => {
    waiting.textContent = "This did not finish.";
    throw error;
  });
  const chart = writtenPicture(files[CHART]);
  fill(
    slots.below,
    title,
    chart.root,
    ...report(printed, ["method"]),
    hint("A browser's clock is too coarse for times under 0.1 ms."),
  );
  if (chart.source) keep.offer("chart", CHART, () => chart.source);
  keep.offer("answer", "race.txt", () => printed);
  page.status.end(ending);
}
