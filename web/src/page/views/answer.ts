// The verbs that only have an answer to show.

import type { Scene } from "../../protocol.ts";
import { element, fill, hint } from "../dom.ts";
import type { Page } from "./page.ts";
import { verbatim, writtenFiles } from "./printed.ts";

/** A larger board is not copied out of the worker, and gets the library's map, which does not zoom. */
const LARGEST_MAPPED = 50_000_000;
const LARGEST_DRAWN = 128;
/** A quicker answer is shown without the bare problem first, and a quicker count without a forecast. */
const [BLINK, WAIT] = [150, 500];

/** Gives what `work` gives, and calls `late` if that takes over so many milliseconds. */
async function unlessQuick<T>(work: Promise<T>, time: number, late: () => void): Promise<T> {
  const timer = setTimeout(late, time);
  return work.finally(() => clearTimeout(timer));
}

export async function showSolution(page: Page, bare: Scene): Promise<void> {
  const { main, stage, slots, keep } = page;
  const { ending, printed, files } = await unlessQuick(main.call("run", "main"), BLINK, () => {
    page.depict(stage, bare);
    fill(slots.aside);
  });
  const n = page.facts?.board?.n ?? 0;
  const isMapped = n > LARGEST_DRAWN && n <= LARGEST_MAPPED;
  const state = n > LARGEST_MAPPED ? null : await main.call("solution", "main");
  const picture = isMapped ? null : await main.call("picture", "main");
  const answer = n > LARGEST_DRAWN ? null : await main.call("answer", "main");
  page.depict(stage, { picture, state });
  const text = answer ? new TextDecoder().decode(answer) : printed;
  const title = n > 0 ? "The column of each row's queen" : "The answer";
  fill(slots.aside, text !== "" && element("h2", {}, title), verbatim(text));
  fill(slots.below, ...writtenFiles(page, files));
  if (picture || (isMapped && state))
    keep.offer("picture", "picture.svg", () => picture ?? main.call("picture", "main"));
  if (text || (n > 0 && ending.status === "solved")) {
    keep.offer("answer", "answer.txt", () => text || main.call("answer", "main"));
  }
  page.status.end(ending);
}

export async function showCount(page: Page, bare: Scene): Promise<void> {
  const { main, side, slots } = page;
  page.depict(page.stage, bare);
  const forecast = async () => {
    await page.load(side, "forecast", page.line);
    const time = await side.call("forecast", "forecast");
    const words = time ? `Forecast: this count takes about ${time} here.` : "No forecast can be made for this count.";
    fill(slots.lead, element("p", {}, words));
  };
  const late = () => void forecast().catch((error: unknown) => page.fail(error));
  const { ending, printed } = await unlessQuick(main.call("run", "main"), WAIT, late);
  side.stop();
  const count = /^\d{1,300}\n$/.test(printed) && BigInt(printed).toLocaleString("en-US");
  const figure = count && element("p", { className: "count" }, count, hint(count === "1" ? "solution" : "solutions"));
  fill(slots.lead, figure || verbatim(printed));
  if (printed) page.keep.offer("answer", "count.txt", () => printed);
  page.status.end(ending);
}

export async function showOther(page: Page, bare: Scene): Promise<void> {
  page.depict(page.stage, bare);
  const { ending, printed, files } = await page.main.call("run", "main");
  fill(page.slots.aside, verbatim(printed));
  fill(page.slots.below, ...writtenFiles(page, files));
  if (printed) page.keep.offer("answer", "answer.txt", () => printed);
  page.status.end(ending);
}
