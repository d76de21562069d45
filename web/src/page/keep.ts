// Taking a search away: its link, its command, its Python, and its files.

import type { Facts } from "../protocol.ts";
import { button, element, fill, part } from "./dom.ts";
import type { Line } from "./line.ts";
import { python } from "./python.ts";

export type Content = string | Uint8Array | null;

/** What is pasted into a terminal must not steer it. */
const printable = (text: string) => text.replace(/[^\P{Cc}\t\n\r]/gu, "\ufffd");

function download(name: string, content: string | Uint8Array): void {
  const href = URL.createObjectURL(new Blob([content as BlobPart]));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export class Keep {
  private readonly command = part("command") as HTMLTextAreaElement;
  private readonly python = part("python");
  private readonly files = part("files");

  constructor(
    run: (typed: string) => void,
    private readonly failed: (error: unknown) => void,
  ) {
    const texts = {
      link: () => location.href,
      command: () => this.command.value,
      python: () => this.python.textContent,
    };
    for (const [name, text] of Object.entries(texts)) {
      part(`copy-${name}`).onclick = () => void this.copy(name, text());
    }
    part("run").onclick = () => run(this.command.value);
    this.command.onkeydown = (event) => {
      if (event.key !== "Enter" || event.shiftKey || this.command.value.includes("\n")) return;
      event.preventDefault();
      run(this.command.value);
    };
  }

  show(line: Line, facts: Facts | null, droppedFile: string | undefined): void {
    this.showCommand(String(line.with({ remark: "" })));
    this.python.textContent = printable(python(line, facts));
    const lack = `The link does not hold ${droppedFile}, which is too large for one or not plain text. Send it along.`;
    part("lack").textContent = droppedFile === undefined ? "" : lack;
  }

  showCommand(text: string): void {
    this.command.value = printable(`queenside ${text.replace(/^\s*queenside /, "")}`);
    this.command.rows = Math.min(text.split("\n").length + 1, 7);
    this.python.textContent = "";
  }

  clearFiles(): void {
    fill(this.files);
  }

  /** Adds a button that saves a file, which is made only then. */
  offer(noun: string, name: string, content: () => Content | Promise<Content>): void {
    const save = async () => {
      const made = await content();
      if (made !== null) download(name, made);
    };
    this.files.append(button(`Save ${noun}`, () => void save().catch(this.failed)));
  }

  private async copy(name: string, text: string): Promise<void> {
    const word = part("copied");
    try {
      await navigator.clipboard.writeText(text);
      word.textContent = `The ${name === "python" ? "Python" : name} is copied.`;
    } catch {
      word.textContent = "This browser does not let the page copy; select the text instead.";
    }
    setTimeout(() => fill(word), 4000);
  }
}
