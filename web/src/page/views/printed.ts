// What the command prints, as the page shows it.

import { element, grouped, table } from "../dom.ts";
import { Figure } from "../figure.ts";
import type { Page } from "./page.ts";

const MOST_LINES = 200;
const MOST_LETTERS = 20_000;

/** The beginning of a text, as it is. */
export function verbatim(text: string): HTMLElement | null {
  const shown = text.slice(0, MOST_LETTERS).split("\n").slice(0, MOST_LINES).join("\n");
  const rest = shown.length < text.trimEnd().length && `\n… and ${grouped(text.length - shown.length)} more characters`;
  return text ? element("pre", { tabIndex: 0, role: "group", ariaLabel: "Answer" }, shown.trimEnd(), rest) : null;
}

/** A report, whose aligned columns become tables. The command puts two spaces between columns. */
export function report(text: string, headings: string[]): HTMLElement[] {
  const blocks: string[][][] = [];
  for (const cells of text
    .split("\n")
    .slice(0, MOST_LINES)
    .map((line) => line.trim().split(/ {2,}/))) {
    const last = blocks.at(-1);
    if (cells.length > 1 && (last?.[0]?.length ?? 0) > 1) last?.push(cells);
    else blocks.push([cells]);
  }
  return blocks.flatMap((rows) => {
    const [first = "", ...others] = rows[0] ?? [];
    if (others.length > 0) return [table(rows, headings.includes(first), `Table: ${first}`)];
    return first ? [element("p", { className: "sentence" }, first)] : [];
  });
}

/** A picture that a line has written, if it has. */
export function writtenPicture(content: Uint8Array | undefined): Figure {
  const figure = new Figure();
  figure.show(content instanceof Uint8Array ? new TextDecoder().decode(content) : null);
  return figure;
}

/** Offers each file that a line has written, and gives the pictures among them. */
export function writtenFiles(page: Page, files: Record<string, Uint8Array>): HTMLElement[] {
  Object.entries(files).forEach(([name, content]) => page.keep.offer(name, name, () => content));
  const figure = writtenPicture(files[page.line.value("--picture")]);
  return figure.source === null ? [] : [figure.root];
}
