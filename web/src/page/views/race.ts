// Two methods side by side on one instance, and every method over many seeds.

import type { Recording, Scene } from "../../protocol.ts";
import { element, fill, grouped, hint, menu } from "../dom.ts";
import { Stopped } from "../engine.ts";
import { Figure } from "../figure.ts";
import { LOCAL, methodsOf, named, TREES } from "../settings.ts";
import type { Page } from "./page.ts";
import { report } from "./printed.ts";
import { MOST_STEPS, Narration } from "./watch.ts";

const CHART = "race.svg";

class Lane {
  readonly root: HTMLElement;
  private readonly figure = new Figure();
  private readonly narration = new Narration();
  private readonly result = element("p", { className: "result" });
  private recording?: Recording;

  /** The line's remark has its method under the name `side`. */
  constructor(
    private readonly page: Page,
    private readonly side: string,
    private readonly method: string,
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
      await page.load(page.side, side, page.line.asking("solve").set("--method", this.method));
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
    const count = `${grouped(Math.min(index + 1, steps))} step${Math.min(index + 1, steps) === 1 ? "" : "s"}`;
    this.result.textContent = isOver && !isCut ? `${verdict} after ${count}` : `Still searching after ${count}`;
    this.result.className = isOver && !isCut ? "result good" : "result";
    if (!frame) return;
    if (frame.picture || (frame.state && !this.page.facts?.board)) this.page.depict(this.figure, frame);
    else this.figure.show(frame.curve ?? frame.tree);
    this.narration.tell(frame, true);
  }
}

async function showLanes(page: Page, bare: Scene): Promise<void> {
  const methods = [...LOCAL, ...TREES].filter((method) => methodsOf(page.facts).includes(method));
  const lanes = Object.entries({ left: methods[0], right: methods.at(-1) }).flatMap(([side, usual]) => {
    const method = methods.find((own) => own === page.line.noted(side)) ?? usual;
    return method ? [new Lane(page, side, method, methods)] : [];
  });
  fill(page.slots.lead, element("div", { className: "lanes" }, ...lanes.map((lane) => lane.root)));
  const steps = await Promise.all(lanes.map((lane) => lane.record(bare)));
  const draw = async (index: number) => void (await Promise.all(lanes.map((lane) => lane.draw(index))));
  page.player.load({ noun: "Step", frames: Math.max(1, ...steps), draw }, page.line.noted("step"));
}

export async function showRace(page: Page, bare: Scene): Promise<void> {
  const { main, slots, keep } = page;
  page.stage.show(null);
  showLanes(page, bare).catch((error: unknown) => page.fail(error));
  const title = element("h2", {}, "Over many seeds");
  fill(slots.below, title, hint("Running every method…"));
  if (page.facts) await page.load(main, "main", page.line.set("--picture", CHART));
  const { ending, printed, files } = await main.call("run", "main").catch((error: unknown) => {
    title.nextElementSibling?.remove();
    title.remove();
    throw error;
  });
  const chart = new Figure();
  chart.show(files[CHART] ? new TextDecoder().decode(files[CHART]) : null);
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
