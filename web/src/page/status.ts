// The summary of a run, and its progress while it is long.

import type { Ending, News } from "../protocol.ts";
import { button, element, fill, part } from "./dom.ts";

const TONES: Record<string, string> = { solved: "good", complete: "good", valid: "good", none: "bad", invalid: "bad" };

export class Status {
  private readonly summary = part("status");
  private readonly working = part("working");
  private readonly bar = element("progress", { ariaLabel: "Progress" });
  private readonly words = element("span");

  constructor(stop: () => void) {
    fill(this.working, button("Stop", stop), this.bar, this.words);
  }

  /** Forgets the progress of the last run. */
  begin(): void {
    this.bar.removeAttribute("value");
    this.words.textContent = "";
    this.summary.classList.add("stale");
  }

  showWork(isBusy: boolean, caution: string): void {
    this.working.hidden = !isBusy;
    if (isBusy && this.summary.classList.contains("stale")) this.say("plain", "Working…", caution);
  }

  hear({ phase, done, words }: News): void {
    if (done === null) this.bar.removeAttribute("value");
    else this.bar.value = done;
    this.words.textContent = `${phase} · ${words}`;
  }

  /** The command's own summary first, and then its notes and warnings. */
  end({ status, said }: Ending): void {
    const place = said.findIndex((message) => message.startsWith(`${status}:`));
    const [headline = status, ...rest] = [...said.slice(place), ...said.slice(0, place)].join("\n").split("\n");
    this.say(TONES[status] ?? "open", headline || status, ...rest);
  }

  stopped(): void {
    this.say("open", "stopped before there was an answer", this.words.textContent.replace(/ · [^·]* left/, ""));
  }

  say(tone: string, headline: string, ...details: string[]): void {
    this.summary.className = tone;
    const lines = details.filter(Boolean).map((line) => element("span", {}, line.trim()));
    fill(this.summary, element("strong", {}, headline), ...lines);
  }
}
