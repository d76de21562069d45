// A graph to colour or to tour: a known one, a random one, a file, or a drawing.

import type { Pair } from "../../protocol.ts";
import { button, element, hint, menu, numberField, row, textField, tick } from "../dom.ts";
import { Line } from "../line.ts";
import { about, Drawing, type Drawn, withGraph } from "./drawing.ts";
import type { Desk, Editor } from "./editor.ts";

/** A larger file stays out of the link, and the library refuses one past the second figure. */
const [LARGEST_LINKED, LARGEST_READ] = [16 << 10, 256 << 20];

/** The generalised Petersen graph: a ring, spokes, and a star inside that skips so many. */
function petersen(ring: number, skip: number): Drawn {
  const places = Array.from({ length: ring }, (_, place) => place);
  const circle = (radius: number) =>
    places.flatMap((place) => {
      const angle = (2 * Math.PI * place) / ring;
      return [210 + radius * Math.sin(angle), 210 - radius * Math.cos(angle)];
    });
  return {
    names: Array.from({ length: 2 * ring }, (_, vertex) => String(vertex + 1)),
    edges: places.flatMap((at): Pair[] => [
      [at, (at + 1) % ring],
      [at, ring + at],
      [ring + at, ring + ((at + skip) % ring)],
    ]),
    sheet: [420, 420, ...circle(175), ...circle(100)],
  };
}

const AUSTRALIA: Drawn = {
  names: ["WA", "NT", "SA", "Q", "NSW", "V", "T"],
  edges: [
    [0, 1],
    [0, 2],
    [1, 2],
    [1, 3],
    [2, 3],
    [2, 4],
    [2, 5],
    [3, 4],
    [4, 5],
  ],
  sheet: [420, 380, 60, 160, 180, 60, 200, 190, 320, 90, 355, 205, 290, 270, 310, 340],
};

const KNOWN: Record<string, Drawn> = {
  "The states of Australia": AUSTRALIA,
  "Petersen's graph": petersen(5, 2),
  "The dodecahedron": petersen(10, 2),
};

export const FIRST_COLOURING = about(Line.of("color", [], [["--colours", "3"]]), petersen(5, 2));
export const FIRST_CIRCUIT = about(Line.of("hamilton", []), petersen(10, 2));

async function take(file: File, desk: Desk): Promise<void> {
  const { problem } = desk.line.parts;
  const bytes = new Uint8Array(await file.slice(0, LARGEST_READ).arrayBuffer());
  if (desk.line.parts.problem !== problem) return;
  const text = bytes.length <= LARGEST_LINKED ? new TextDecoder().decode(bytes) : null;
  const isLinked = text !== null && !/[^\P{Cc}\t\n\r]|\ufffd/u.test(text);
  if (!isLinked) desk.files[file.name] = bytes;
  // Nobody knows yet how many colours it needs, or how hard it is.
  const line = desk.line.without("--colours").set("--time-limit", desk.line.value("--time-limit") || "10s");
  desk.change(isLinked ? withGraph(line, "-", text) : withGraph(line, file.name, null));
}

export function graphEditor(desk: Desk): Editor {
  const isColouring = desk.line.parts.problem === "color";
  const drawing = new Drawing(desk);
  const titles = Object.fromEntries(Object.keys(KNOWN).map((title) => [title, title]));
  const known = menu("Graph", { "": "Choose a known one…", ...titles }, (title) => {
    if (KNOWN[title]) desk.change(about(desk.line, KNOWN[title]));
  });
  const recipe = { n: "16", degree: isColouring ? "3.5" : "5", seed: "0" };
  const generate = (changed: Partial<typeof recipe>) => {
    const { n, seed } = Object.assign(recipe, changed);
    const degree = Number(recipe.degree) > Number(n) - 1 ? Math.max(Number(n) - 1, 0) : recipe.degree;
    desk.change(withGraph(desk.line, `random:n=${n},degree=${degree},seed=${seed}`, null));
  };
  const order = numberField("Vertices", (n) => generate({ n }), 1);
  const degree = textField("Mean degree", (typed) => generate({ degree: typed }), { inputMode: "decimal" });
  const another = button("Random", () => generate({ seed: String(Number(recipe.seed) + 1) }), "Random graph");
  const read = (file?: File) => void (file && take(file, desk).catch((error: unknown) => desk.fail(error)));
  const chooser = element("input", { type: "file" });
  chooser.onchange = () => {
    read(chooser.files?.[0]);
    chooser.value = "";
  };
  const colours = numberField("Colours", (typed) => desk.change(desk.line.set("--colours", typed)), 1, "the fewest");
  const path = tick("A path will do", (isOn) => desk.change(desk.line.set("--path", isOn)));
  document.body.ondragover = (event) => (chooser.isConnected ? event.preventDefault() : undefined);
  document.body.ondrop = (event) => {
    if (!chooser.isConnected || !event.dataTransfer?.files[0]) return;
    event.preventDefault();
    read(event.dataTransfer.files[0]);
  };
  return {
    controls: [
      hint(isColouring ? "Neighbours must differ in colour." : "A tour along edges that visits each vertex once."),
      isColouring ? colours.label : path.label,
      known.label,
      row(order.label, degree.label, another),
      element("label", { className: "field" }, element("span", {}, "Open or drop a graph file"), chooser),
      drawing.controls,
    ],
    show() {
      const { operands, input } = desk.line.parts;
      const stated = /^random:n=(\d+),degree=([\d.]+),seed=(\d+)$/.exec(operands[0] ?? "");
      if (stated) Object.assign(recipe, { n: stated[1], degree: stated[2], seed: stated[3] });
      known.show(Object.entries(KNOWN).find(([, graph]) => about(desk.line, graph).parts.input === input)?.[0] ?? "");
      order.show(recipe.n);
      degree.show(recipe.degree);
      colours.show(desk.line.value("--colours"));
      path.show(desk.line.has("--path"));
    },
    decorate: (stage) => drawing.attach(stage),
  };
}
