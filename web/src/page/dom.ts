// Building elements. Strings become text nodes, so nothing from a file or a link is ever markup.

type Child = Node | string | null | false;

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const made = Object.assign(document.createElement(tag), properties);
  fill(made, ...children);
  return made;
}

export function fill(parent: Element, ...children: Child[]): void {
  parent.replaceChildren(...children.filter((child) => child !== null && child !== false));
}

/** An element of index.html. */
export function part(id: string): HTMLElement {
  const found = document.getElementById(id);
  if (!found) throw new Error(`the page has no #${id}`);
  return found;
}

export function button(text: string, onclick: () => void, ariaLabel: string | null = null): HTMLButtonElement {
  return element("button", { type: "button", onclick, ariaLabel, title: ariaLabel ?? "" }, text);
}

export const row = (...children: Child[]) => element("div", { className: "row" }, ...children);
export const hint = (...children: Child[]) => element("p", { className: "hint" }, ...children);
export const grouped = (number: number) => number.toLocaleString("en-US");

/** A labelled control that can be told what the line says. */
export interface Field {
  label: HTMLElement;
  show(value: string): void;
}

function field(name: string, control: HTMLInputElement | HTMLTextAreaElement, change: (typed: string) => void): Field {
  control.spellcheck = false;
  control.onchange = () => change(control.value.trim());
  let shown: string | undefined;
  return {
    label: element("label", { className: "field" }, element("span", {}, name), control),
    show(value) {
      // An answer that arrives late must not wipe what is being typed.
      if (value !== shown || document.activeElement !== control) control.value = shown = value;
    },
  };
}

export function textField(name: string, change: (typed: string) => void, more: Partial<HTMLInputElement> = {}): Field {
  return field(name, element("input", { type: "text", autocomplete: "off", ...more }), change);
}

export function numberField(name: string, change: (typed: string) => void, min: number, placeholder = ""): Field {
  return textField(name, change, { type: "number", min: String(min), placeholder });
}

export function textArea(name: string, change: (typed: string) => void): Field {
  return field(name, element("textarea", { rows: 3 }), change);
}

export interface Menu extends Field {
  offer(choices: Record<string, string>): void;
}

/** `choices` has the words for each value. A value that is not among them is added. */
export function menu(name: string, choices: Record<string, string>, change: (value: string) => void): Menu {
  const select = element("select", { ariaLabel: name, onchange: () => change(select.value) });
  const show = (value: string) => {
    const all = Object.entries(Object.hasOwn(choices, value) ? choices : { ...choices, [value]: value });
    if (all.map(([own]) => own).join() !== Array.from(select.options, (option) => option.value).join()) {
      fill(select, ...all.map(([own, words]) => new Option(words, own)));
    }
    select.value = value;
  };
  show(Object.keys(choices)[0] ?? "");
  const label = element("label", { className: "field" }, element("span", {}, name), select);
  return { label, show, offer: (others) => (choices = others) };
}

export function tick(name: string, change: (isOn: boolean) => void) {
  const box = element("input", { type: "checkbox", onchange: () => change(box.checked) });
  return { label: element("label", { className: "tick" }, box, name), show: (isOn: boolean) => (box.checked = isOn) };
}

/** A table whose first row holds the headings, or else whose first column does. */
export function table(rows: string[][], hasHeader: boolean, name: string): HTMLElement {
  const line = (cells: string[], place: number) => {
    const cell = (text: string, column: number) => {
      if (hasHeader && place === 0) return element("th", { scope: "col" }, text);
      return column === 0 ? element("th", { scope: "row" }, text) : element("td", {}, text);
    };
    return element("tr", {}, ...cells.map(cell));
  };
  const own = element("table", { className: hasHeader ? "numbers" : "" }, element("tbody", {}, ...rows.map(line)));
  return element("div", { className: "scroller", tabIndex: 0, role: "group", ariaLabel: name }, own);
}
