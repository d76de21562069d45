// What a view has of the page.

import type { Facts, Scene } from "../../protocol.ts";
import type { Engine } from "../engine.ts";
import type { Figure } from "../figure.ts";
import type { Keep } from "../keep.ts";
import type { Line } from "../line.ts";
import type { Player } from "../player.ts";
import type { Status } from "../status.ts";

export interface Page {
  readonly line: Line;
  readonly facts: Facts | null;
  /** The line is loaded in its slot "main". */
  readonly main: Engine;
  readonly side: Engine;
  readonly stage: Figure;
  /** Above the stage, beside it, and under it. */
  readonly slots: Record<"lead" | "aside" | "below", HTMLElement>;
  readonly status: Status;
  readonly keep: Keep;
  readonly player: Player;
  change(line: Line): void;
  load(engine: Engine, slot: string, line: Line): Promise<{ picture: string | null }>;
  depict(figure: Figure, scene: Scene, caption?: string): void;
  fail(error: unknown): void;
}

/** Runs the page's line and shows it. `bare` is the problem before any search. */
export type View = (page: Page, bare: Scene) => Promise<void>;
