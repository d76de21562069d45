// The module against the command: the same line must give the same objects.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { init, run } from "../dist/queenside.js";
import { DIST, ROOT, shell, zippedSize } from "./support.js";

await init(readFileSync(resolve(DIST, "queenside.wasm")));

const GRAPH = "random:n=40,degree=6,seed=1";
const SUM = "random:n=24,bits=20,seed=3";
const LINES = `
  solve queens 100000 --seed 7
  solve queens 300001 --seed 2
  solve queens 500 --method min-conflicts --start random --pick most-conflicted --seed 1
  solve queens 60 --method anneal
  solve queens 90 --method backtrack --shuffle --seed 2
  solve queens 8 --given 2,3 --blocked 1,1
  solve queens random:n=300,given=200,blocked=500,seed=1 --threads 4
  solve queens 20 --method sat
  solve queens 20 --no-three-in-line --tabu 3 --noise 0.05 --method min-conflicts
  solve queens 3
  count queens 12
  count queens 15
  count queens 18 --shard 5/200
  count queens 9 --fundamental
  count queens 11 --torus --shard 2/3
  list queens 6
  sample queens 9 --samples 3 --seed 5
  sample queens 200 --seed 5
  estimate queens 20 --method backtrack --width 10 --probes 50
  tree queens 4
  solve color ${GRAPH}
  solve color ${GRAPH} -k 4 --method anneal
  solve color random:n=70000,degree=3,seed=1 -k 4
  count color examples/data/petersen.col -k 30
  sample color examples/data/petersen.col -k 500 --samples 2
  solve hamilton random:n=200,degree=12,seed=4
  solve hamilton ${GRAPH} --method sat
  count hamilton examples/data/dodecahedron.hcp
  solve subset --numbers '3 4 5 6' --target 13
  solve subset examples/data/invoices.csv --target 4213.15 --fewest
  solve subset ${SUM}
  count subset ${SUM}
  count keypad 234
  solve keypad 78336-7433 --words examples/data/words.txt --phrases
  solve sudoku examples/data/sudokus.txt
  solve latin 7 --seed 3
  count latin 5
  count cover examples/data/langford7.dlx
  solve pieces 6 --place knight=max
  solve pieces 17 --place queen=17,pawn=1
  count pieces 5 --place queen=min --dominate`;

/** Without what depends on the clock or on the threads. */
const repeatable = (objects) =>
  JSON.parse(JSON.stringify(objects, (name, value) => (/seconds|hours|spent|checksum/.test(name) ? undefined : value)));

for (const line of LINES.trim().split(/\n */)) {
  test(line, () => {
    const paths = line.split(" ").filter((word) => word.startsWith("examples/"));
    const files = Object.fromEntries(paths.map((path) => [path, readFileSync(resolve(ROOT, path))]));
    const { lines = [], ...last } = run(line, files);
    const printed = shell(`queenside ${line} --json`).stdout.trim().split("\n").map(JSON.parse);
    assert.deepEqual(repeatable([...lines, last]), repeatable(printed));
  });
}

test("a file reads the same however it was saved", () => {
  const text = "from,to\r\nZoë,René\r\nRené,Åsa\r\n";
  const saved = [
    text,
    `\ufeff${text}`,
    gzipSync(text),
    Buffer.from(text, "latin1"),
    Buffer.from(`\ufeff${text}`, "utf16le"),
    text.replace("\nRené", "\nRené".normalize("NFD")),
  ];
  for (const content of saved) {
    assert.deepEqual(
      run("solve color g.csv", { "g.csv": content }).solution,
      run(`solve color - <<'END'\n${text}END`).solution,
    );
  }
  assert.ok("€" in run("solve color g", { g: new Uint8Array([0x80, 32, 98]) }).solution);
  const board = Buffer.from("\ufeff2 4 1 3\r\n", "utf16le");
  assert.equal(run("verify queens 4 --solution b", { b: board }).status, "valid");
  assert.ok("あ" in run("solve color g --encoding shift_jis", { g: new Uint8Array([0x82, 0xa0, 32, 98]) }).solution);
});

test("a line is split as a shell splits it", () => {
  const graph = "a b\nE a\nb c\n";
  const lines = [
    `queenside solve color - -k 2 << 'E'\n${graph}E`,
    `solve color - <<E -k 2 # a remark\n${graph}E\n`,
    `solve color - \\\n  -k 2 <<-E\n${graph}\tE`,
    `solve color - -k 2 <<E\n${graph}E\n`.replaceAll("\n", "\r\n"),
  ];
  const expected = run("solve color - -k 2", { "-": graph }).solution;
  for (const line of lines) assert.deepEqual(run(line).solution, expected, line);
});

test("what a line writes comes back", () => {
  const { files } = run("solve queens 4 -o board.txt --picture board.svg --method textbook");
  assert.equal(new TextDecoder().decode(files["board.txt"]), "2 4 1 3\n");
  assert.match(new TextDecoder().decode(files["board.svg"]), /^<svg/);
});

test("a refusal is the library's own, and the module goes on", () => {
  const refusals = {
    "solve queens 5e8": /would need .* of memory, and only .* is available/,
    "solve queens 4e9 --method construct": /at most 800,000,000 queens/,
    "solve latin 4294967299": /from 1 to 2,000/,
    "estimate queens 8 --width 4294967297": /1 to 1,000,000 nodes/,
    "solve queens 8 --frobnicate": /unexpected argument '--frobnicate'/,
    "solve queens '8": /quote/,
    "solve color missing.col": /missing.col: cannot read it/,
    "solve model m.fzn": /browser's build has none/,
    "solve queens 8 --alternatives 2": /browser's build has none/,
    "count queens 8 --checkpoint c": /needs a disk/,
    "tree queens 4 --dot": /cannot be used with/,
    "experiment spec.toml": /unrecognized subcommand/,
  };
  for (const [line, message] of Object.entries(refusals)) assert.throws(() => run(line), message);
  assert.equal(run("count queens 8").count, "92");
  assert.equal(run("count queens 25 --time-limit 50ms").status, "unknown");
  assert.notEqual(run("solve queens 8 --seed random").seed, run("solve queens 8 --seed random").seed);
});

test("the site is under 1.5 MB, zipped", () => assert.ok(zippedSize() < 1.5e6, `${zippedSize()} bytes`));
