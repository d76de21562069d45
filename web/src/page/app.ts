// The page: each line that it is given is loaded, shown in its mode, and kept in the address.

import type { Facts, Scene } from "../protocol.ts";
import type { Files } from "../solver.ts";
import { button, fill, hint, menu, part } from "./dom.ts";
import { Engine, Stopped } from "./engine.ts";
import { Figure } from "./figure.ts";
import { Keep } from "./keep.ts";
import { Line, type Mode } from "./line.ts";
import { Player } from "./player.ts";
import { type Desk, type Editor, PROBLEMS } from "./problems/index.ts";
import { inMode, LOCAL, refitted, settings } from "./settings.ts";
import { Status } from "./status.ts";
import { MODES, showOther } from "./views/index.ts";
import type { Page } from "./views/page.ts";

const FIRST_LINE = "solve queens 8";
const TOO_LARGE = "This is too large to draw: a picture has at most 128 queens, or 500 vertices and 5,000 edges.";
const ENDLESS = "Local search cannot prove that there is no solution, so it may never end. Backtracking can.";
/** Work that ends sooner shows no progress, in milliseconds. */
const PATIENCE = 250;

export class App implements Page, Desk {
  line = Line.of("queens", ["8"]);
  facts: Facts | null = null;
  readonly files: Files = {};
  readonly status = new Status(() => this.stop());
  /** The first runs the line, and the second whatever is shown meanwhile. */
  readonly main = new Engine((news) => this.status.hear(news));
  readonly side = new Engine(() => undefined);
  readonly stage = new Figure("stage");
  readonly slots = { lead: part("lead"), aside: part("aside"), below: part("below") };
  readonly keep = new Keep((typed) => void this.open(typed, true), this.fail.bind(this));
  readonly player = new Player((place) => this.note("step", place), this.fail.bind(this));
  private readonly settings = settings(() => this.line, this.change.bind(this));
  private readonly problem = menu("Problem", titles(), (name) => this.choose(name));
  private readonly tabs = Object.entries(MODES).map(([mode, { title }]) => {
    return [mode, button(title, () => this.change(inMode(this.line, mode as Mode, this.facts)))] as const;
  });
  private editor?: { problem: string; own?: Editor };
  private noting = 0;

  start(): void {
    part("player").append(this.player.root);
    // On a phone the settings are folded away above the view.
    const wide = matchMedia("(min-width: 50rem)");
    (wide.onchange = () => ((part("panel") as HTMLDetailsElement).open = wide.matches))();
    setInterval(() => {
      const isBusy = Math.max(this.main.busyFor, this.side.busyFor) > PATIENCE;
      this.status.showWork(isBusy, LOCAL.includes(this.line.value("--method")) ? ENDLESS : "");
    }, 100);
    addEventListener("resize", () => this.player.redraw());
    addEventListener("hashchange", () => this.follow());
    this.clear();
    this.follow();
  }

  change(line: Line): void {
    const fresh = line.note("step", "").note("view", "");
    this.link(String(fresh), true);
    void this.show(fresh, true);
  }

  /** Keeps a detail of the view in the link, a little later, since browsers limit how often it may change. */
  note(name: string, value: string): void {
    this.line = this.line.note(name, value);
    clearTimeout(this.noting);
    this.noting = setTimeout(() => {
      this.link(String(this.line), false);
      this.showKeep();
    }, 150);
  }

  load(engine: Engine, slot: string, line: Line) {
    const files = Object.fromEntries(Object.entries(this.files).filter(([name]) => line.parts.operands.includes(name)));
    return engine.call("open", slot, String(line.without("--watch", "--quiet")), files, line.sheet);
  }

  depict(figure: Figure, { picture, state }: Scene, caption = ""): void {
    const editor = this.editor?.own;
    const own = picture ?? editor?.depict?.(state ?? [], figure === this.stage);
    const isMapped = this.facts?.board && this.line.mode === "solve";
    const lack = editor?.decorate && this.facts && !isMapped ? hint(TOO_LARGE) : null;
    figure.show(own ?? lack, caption);
    if (figure === this.stage) editor?.decorate?.(figure);
  }

  fail(error: unknown): void {
    if (error instanceof Stopped) return;
    this.status.say("bad", `error: ${error instanceof Error ? error.message : String(error)}`);
  }

  private follow(): void {
    try {
      void this.open(decodeURIComponent(location.hash.slice(1)) || FIRST_LINE, false);
    } catch {
      this.refuse("", "the link is damaged: a % in it is not followed by the code of a character");
    }
  }

  private async open(text: string, isNew: boolean): Promise<void> {
    this.begin();
    try {
      const line = new Line(await this.main.call("parse", text));
      if (isNew) this.link(String(line), true);
      await this.show(line);
    } catch (error) {
      if (!(error instanceof Stopped)) this.refuse(text, error);
    }
  }

  /** Shows a text that is no line. Whatever ran before it ends, or its answer would cover the error. */
  private refuse(text: string, error: unknown): void {
    this.begin();
    this.showControls();
    this.keep.showCommand(text);
    this.stage.show(null);
    this.clear();
    this.fail(error);
  }

  private choose(problem: string): void {
    const line = PROBLEMS[problem]?.first;
    if (line) this.change(inMode(line, this.line.mode ?? "solve", null));
  }

  private link(text: string, isNew: boolean): void {
    const address = `#${encodeURIComponent(text).replace(/%(2C|3A|3D)/g, decodeURIComponent)}`;
    if (isNew && address !== location.hash) history.pushState(null, "", address);
    else history.replaceState(null, "", address);
  }

  private begin(): void {
    clearTimeout(this.noting);
    this.endWork();
    this.status.begin();
  }

  private endWork(): void {
    this.player.eject();
    this.main.stop();
    this.side.stop();
    this.keep.clearFiles();
  }

  private stop(): void {
    // The button outlasts the work by a moment, and the lanes of a race may outlast its summary.
    if (this.main.busyFor > PATIENCE) {
      this.main.stop();
      this.status.stopped();
    }
    if (this.side.busyFor > PATIENCE) this.side.stop();
    this.tabs.find(([mode]) => mode === (this.line.mode ?? "solve"))?.[1].focus({ preventScroll: true });
  }

  private clear(): void {
    Object.values(this.slots).forEach((slot) => fill(slot));
    // A race has taken it into a lane.
    if (this.stage.root.parentNode !== part("scene")) part("scene").prepend(this.stage.root);
    this.player.root.hidden = true;
  }

  /** A line that `isOurs` comes from the controls, which should not lead to a method that does not apply. */
  private async show(line: Line, isOurs = false): Promise<void> {
    this.begin();
    const isSameProblem = line.parts.problem === this.line.parts.problem;
    if (!isSameProblem) this.facts = null;
    if (!isSameProblem) this.stage.show(null);
    if (!isSameProblem || line.mode !== this.line.mode || line.mode !== "solve") this.clear();
    this.line = line;
    this.showControls();
    try {
      const { facts, picture } = await this.load(this.main, "main", line);
      this.facts = facts;
      const fitting = isOurs && refitted(line, facts);
      if (fitting) {
        this.link(String(fitting), false);
        return await this.show(fitting);
      }
      this.showControls();
      this.stage.root.classList.remove("stale");
      await (line.mode ? MODES[line.mode].show : showOther)(this, { picture, state: null });
    } catch (error) {
      if (error instanceof Stopped) return;
      this.stage.root.classList.add("stale");
      // The lanes of a race can stand without its chart.
      if (line.mode !== "race") {
        this.endWork();
        this.clear();
      }
      this.fail(error);
    }
  }

  private showControls(): void {
    const { line, facts } = this;
    const { problem } = line.parts;
    // No control is there until it can say what the line says.
    if (!this.editor) {
      fill(part("problem"), this.problem.label);
      fill(part("settings"), this.settings.root);
      fill(part("modes"), ...this.tabs.map(([, tab]) => tab));
    }
    if (this.editor?.problem !== problem) {
      this.stage.root.querySelectorAll(".overlay, .pad").forEach((control) => control.remove());
      this.editor = { problem, own: PROBLEMS[problem]?.editor(this) };
      fill(part("editor"), ...(this.editor.own?.controls ?? []));
    }
    this.editor.own?.show();
    this.problem.show(problem);
    this.settings.show(line, facts);
    this.tabs.forEach(([mode, tab]) => (tab.ariaPressed = String(mode === line.mode)));
    part("about").textContent = line.mode ? MODES[line.mode].about : "";
    document.title = facts ? `${facts.description} · queenside` : "queenside";
    this.showKeep();
  }

  private showKeep(): void {
    const dropped = this.line.parts.operands.find((name) => Object.hasOwn(this.files, name));
    this.keep.show(this.line, this.facts, dropped);
  }
}

function titles(): Record<string, string> {
  return Object.fromEntries(Object.entries(PROBLEMS).map(([name, { title }]) => [name, title]));
}
