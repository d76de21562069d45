// An estimate: the command's figures, and its probes one at a time with their arithmetic.

import type { Probe, Scene } from "../../protocol.ts";
import { element, fill, grouped, hint, table } from "../dom.ts";
import { Figure } from "../figure.ts";
import { LOCAL } from "../settings.ts";
import type { Page } from "./page.ts";
import { report } from "./printed.ts";

const MOST_PROBES = 1000;
const MOST_TERMS = 100;
const RULE =
  "A probe goes down one random path, and takes each node on it to be typical of its level. " +
  "Its weight is the product of the open children above.";

function arithmetic({ terms }: Probe): HTMLElement[] {
  const rows = terms.slice(0, MOST_TERMS).map(({ weight, children, open, product, choice }, level) => {
    return [String(level + 1), `${weight} × ${grouped(children)} = ${product}`, grouped(open), choice ?? "the end"];
  });
  const rest = terms.length > MOST_TERMS ? [["…", "…", "…", `${grouped(terms.length - MOST_TERMS)} more levels`]] : [];
  const header = ["level", "weight × children", "open", "drawn"];
  return [table([header, ["root", "1", "1", "–"], ...rows, ...rest], true, "The probe's sum"), hint(RULE)];
}

async function showProbes(page: Page, chart: Figure): Promise<void> {
  const { side, stage, slots, line } = page;
  await page.load(side, "probes", line.set("--time-limit", "2s"));
  const frames = await side.call(
    "makeProbes",
    "probes",
    Math.min(Number(line.value("--probes")) || Infinity, MOST_PROBES),
  );
  const verdict = element("p", { className: "narration" });
  fill(slots.lead, verdict);
  page.keep.offer("chart", "estimate.svg", () => chart.source);
  const draw = async (index: number, isPlaying: boolean) => {
    const probe = await side.call("probe", "probes", index);
    if (!probe) return;
    page.depict(stage, probe, "Where this probe ends.");
    fill(slots.aside, ...arithmetic(probe));
    chart.show(probe.chart);
    const truth = probe.truth ? `The tree really has ${probe.truth}.` : "The tree is too large to walk.";
    const own = `This probe's estimate of the nodes is ${probe.terms.at(-1)?.sum ?? 1}.`;
    verdict.ariaLive = isPlaying ? "off" : "polite";
    fill(verdict, `${own} The mean so far is `, element("strong", {}, probe.mean), `. ${truth}`);
  };
  // It stands at the first probe, whose arithmetic takes a while to read.
  page.player.load({ noun: "Probe", frames, draw }, line.noted("step") || "1");
}

export async function showEstimate(page: Page, bare: Scene): Promise<void> {
  const { line, slots } = page;
  const [chart, figures] = [new Figure(), element("div")];
  page.depict(page.stage, bare);
  fill(slots.below, element("div", { className: "pair" }, chart.root, figures));
  const hasPaths = page.facts && !LOCAL.includes(line.value("--method")) && Number(line.value("--width") || 1) === 1;
  if (hasPaths) showProbes(page, chart).catch((error: unknown) => page.fail(error));
  const { ending, printed } = await page.main.call("run", "main");
  const [levels, summary = levels] = printed.split("\n\n");
  fill(figures, element("h2", {}, "From all the probes"), ...report(summary ?? "", []));
  if (printed) page.keep.offer("answer", "estimate.txt", () => printed);
  page.status.end(ending);
}
