// The digits of a telephone number, and the words that they may spell.

import { button, element, hint, textArea, textField, tick } from "../dom.ts";
import { Line } from "../line.ts";
import type { Desk, Editor } from "./editor.ts";

const WORDS = "gold golf gone good goof hold home hone hood hoof idea into".split(" ");
const KEYS = ["1", "2 abc", "3 def", "4 ghi", "5 jkl", "6 mno", "7 pqrs", "8 tuv", "9 wxyz"];

export const FIRST_NUMBER = Line.of("keypad", ["4663"], [["--words", "-"]], WORDS.join("\n"));

export function keypadEditor(desk: Desk): Editor {
  const number = () => desk.line.parts.operands[0] ?? "";
  const dial = (typed: string) => desk.change(desk.line.with({ operands: [typed] }));
  const digits = textField("Digits", dial, { inputMode: "tel" });
  const keys = KEYS.map((key) => button(key, () => dial(number() + key.charAt(0))));
  const last = [
    button("Clear", () => dial("")),
    button("0", () => dial(`${number()}0`)),
    button("Back", () => dial(number().slice(0, -1))),
  ];
  const words = textArea("Words to allow, or none for any letters", (typed) => {
    const line = desk.line.set("--words", typed && "-").with({ input: typed.replace(/[\s,]+/g, "\n") || null });
    desk.change(typed ? line : line.without("--phrases"));
  });
  const phrases = tick("Several words", (isOn) => desk.change(desk.line.set("--phrases", isOn)));
  const pad = element("div", { className: "pad", role: "group", ariaLabel: "Keypad" }, ...keys, ...last);
  return {
    controls: [hint("Which letters does a number spell?"), digits.label, pad, words.label, phrases.label],
    show() {
      digits.show(number());
      words.show(desk.line.parts.input?.trim().replaceAll("\n", " ") ?? "");
      phrases.show(desk.line.has("--phrases"));
      phrases.label.hidden = !desk.line.has("--words");
    },
    depict(state) {
      const letters = Array.from(state, (code) => String.fromCodePoint(code)).join("");
      return element("p", { className: "spelling" }, element("small", {}, number()), letters || "…");
    },
  };
}
