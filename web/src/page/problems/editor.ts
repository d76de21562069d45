// What a problem gives so that it can be changed by hand.

import type { Facts } from "../../protocol.ts";
import type { Files } from "../../solver.ts";
import type { Figure } from "../figure.ts";
import type { Line } from "../line.ts";

/** What an editor has of the page. */
export interface Desk {
  readonly line: Line;
  /** Of the last line of this problem that could be read. */
  readonly facts: Facts | null;
  /** The dropped files that no link can hold. */
  readonly files: Files;
  change(line: Line): void;
  /** Keeps a detail of the view in the link, without running anything. */
  note(name: string, value: string): void;
  fail(error: unknown): void;
}

export interface Editor {
  controls: HTMLElement[];
  /** Makes the controls say what the line says. */
  show(): void;
  /** Lays controls on the library's picture. */
  decorate?(stage: Figure): void;
  /** Shows a state for which the library has no picture. Only the page's stage `isMain`. */
  depict?(state: ArrayLike<number>, isMain: boolean): HTMLElement | null;
}
