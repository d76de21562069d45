// One of the library's pictures in the page.

import { element, fill } from "./dom.ts";

export class Figure {
  readonly root: HTMLElement;
  /** Controls that lie on the picture go here. */
  readonly frame = element("div", { className: "frame" });
  private readonly content = element("div");
  private readonly caption = element("figcaption");
  /** What it shows, as a file would have it. */
  source: string | null = null;

  constructor(className = "") {
    this.frame.append(this.content);
    this.root = element("figure", { className, hidden: true }, this.frame, this.caption);
  }

  get svg(): SVGSVGElement | null {
    return this.content.querySelector("svg");
  }

  /** Shows SVG, in which the library has escaped all text, or an element in its place. */
  show(picture: string | HTMLElement | null, caption = ""): void {
    this.root.hidden = picture === null;
    this.caption.textContent = caption;
    if (picture === this.source && picture !== null) return;
    this.source = typeof picture === "string" ? picture : null;
    const parsed = this.source && new DOMParser().parseFromString(this.source, "image/svg+xml").documentElement;
    const shown = parsed || (picture as HTMLElement | null);
    if (shown?.parentNode !== this.content) fill(this.content, shown);
    // Wood keeps its colours in the dark, where ink and paper change places.
    this.content.className = parsed ? (parsed.querySelector(".margin") ? "wood" : "ink") : "";
  }

  /** Lays `control` on a part of the picture, which is given in the picture's own units. */
  place(control: HTMLElement, { x, y, width, height }: Pick<DOMRect, "x" | "y" | "width" | "height">): void {
    const box = this.svg?.viewBox.baseVal;
    if (!box) return;
    const [across, down] = [box.width / 100, box.height / 100];
    const shares = { left: x / across, top: y / down, width: width / across, height: height / down };
    for (const [side, share] of Object.entries(shares)) control.style.setProperty(side, `${share}%`);
  }
}
