import type { Mode } from "../line.ts";
import { showCount, showOther, showSolution } from "./answer.ts";
import { showEstimate } from "./estimate.ts";
import type { View } from "./page.ts";
import { showRace } from "./race.ts";
import { showSteps } from "./watch.ts";

export { showOther };

export const MODES: Record<Mode, { title: string; about: string; show: View }> = {
  solve: { title: "Solve", about: "Find one solution, and check it.", show: showSolution },
  watch: { title: "Watch", about: "Follow a search step by step, with the reason for each.", show: showSteps },
  count: { title: "Count", about: "Count every solution, exactly.", show: showCount },
  estimate: {
    title: "Estimate",
    about: "Guess the size of the search tree from random paths, without walking it.",
    show: showEstimate,
  },
  race: {
    title: "Race",
    about:
      "Local search mends a full guess and is often quick. Exhaustive search builds up, and can prove there is none.",
    show: showRace,
  },
};
