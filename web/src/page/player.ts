// Play, pause, step and scrub through numbered frames.

import { button, element, grouped, menu, row } from "./dom.ts";

const SPEEDS = { 1: "1/s", 3: "3/s", 10: "10/s", 60: "60/s", 1000: "1000/s" };
/** It outlasts a search, as the visitor's own choice. */
let speed = 3;

export interface Film {
  /** What a frame is called: "Step", "Frame" or "Probe". */
  noun: string;
  frames: number;
  /** Shows a frame. The next is not asked for until this one is there. */
  draw(index: number, isPlaying: boolean): Promise<void>;
}

export class Player {
  private readonly toggle = button("Play", () => this.play(!this.isPlaying));
  private readonly scrubber = element("input", { type: "range", min: "1" });
  private readonly place = element("span", { className: "place" });
  private readonly pace = menu("Speed", SPEEDS, (value) => (speed = Number(value)));
  readonly root = element(
    "div",
    { className: "player", role: "group", ariaLabel: "Player" },
    row(
      button("|‹", () => this.seek(0), "Go to the start"),
      button("‹", () => this.seek(this.index - 1), "Step back"),
      this.toggle,
      button("›", () => this.seek(this.index + 1), "Step forward"),
      button("›|", () => this.seek(Infinity), "Go to the end"),
      this.pace.label,
    ),
    row(this.scrubber, this.place),
  );
  private film?: Film;
  private index = 0;
  private isPlaying = false;
  private timer = 0;
  /** The drawing that is under way, and whether another is owed after it. */
  private drawing?: { isOwed: boolean };

  /** `rested` hears where it stands after a pause or a step, counted from 1. */
  constructor(
    private readonly rested: (place: string) => void,
    private readonly failed: (error: unknown) => void,
  ) {
    this.toggle.className = "primary";
    this.scrubber.oninput = () => this.seek(Number(this.scrubber.value) - 1);
    this.pace.show(String(speed));
    this.root.hidden = true;
  }

  /** Stands at `place`, or without one plays from the start, unless the visitor wants little motion. */
  load(film: Film, place: string): void {
    this.film = film;
    this.root.hidden = film.frames === 0;
    Object.assign(this.scrubber, { max: String(film.frames), ariaLabel: film.noun });
    this.setPlaying(!place && film.frames > 1 && !matchMedia("(prefers-reduced-motion)").matches);
    if (film.frames > 0) this.go((Number(place) || 1) - 1);
  }

  /** Lets go of its film. */
  eject(): void {
    this.setPlaying(false);
    delete this.film;
    delete this.drawing;
  }

  redraw(): void {
    this.go(this.index);
  }

  private play(isPlaying: boolean): void {
    if (!isPlaying) return this.seek(this.index);
    this.setPlaying(true);
    this.go(this.index + 1 === this.film?.frames ? 0 : this.index);
  }

  private seek(index: number): void {
    this.setPlaying(false);
    this.go(index);
    if (this.film) this.rested(String(this.index + 1));
  }

  private setPlaying(isPlaying: boolean): void {
    this.isPlaying = isPlaying;
    this.toggle.textContent = isPlaying ? "Pause" : "Play";
    clearInterval(this.timer);
    if (!isPlaying) return;
    let [last, owed] = [performance.now(), 0];
    this.timer = setInterval(() => {
      // A hidden tab's timers are slow, and it should not skip ahead.
      owed += (Math.min(performance.now() - last, 100) * speed) / 1000;
      last = performance.now();
      const index = this.index + Math.floor(owed);
      owed %= 1;
      if (index + 1 >= (this.film?.frames ?? 0)) this.seek(index);
      else if (index > this.index) this.go(index);
    }, 16);
  }

  private go(index: number): void {
    const { film } = this;
    if (!film) return;
    this.index = Math.max(Math.min(Math.floor(index), film.frames - 1), 0);
    this.scrubber.value = String(this.index + 1);
    this.place.textContent = `${film.noun} ${grouped(this.index + 1)} of ${grouped(film.frames)}`;
    if (this.drawing) return void (this.drawing.isOwed = true);
    const drawing = (this.drawing = { isOwed: false });
    film.draw(this.index, this.isPlaying).then(() => {
      if (this.drawing !== drawing) return;
      delete this.drawing;
      if (drawing.isOwed) this.redraw();
    }, this.failed);
  }
}
