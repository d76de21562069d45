// Each job of the page, in Chromium.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { python, shell, startSite } from "./support.js";

const site = await startSite();
after(() => site.close());

const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true };
const says = (page, text) => page.locator("#status:not(.stale)").getByText(text).first().waitFor();
const shows = (page, text) => page.locator("#view").getByText(text).first().waitFor();
const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
const command = (page) => page.getByLabel("The command, which").inputValue();
const answer = (page) => page.getByRole("group", { name: "Answer" }).innerText();
const linked = (page, text) => page.waitForURL((url) => decodeURIComponent(url.hash).includes(text));

async function type(page, label, text) {
  await page.getByLabel(label, { exact: true }).fill(text);
  await page.keyboard.press("Tab");
}

async function clickSquare(page, n, row, column) {
  const { width } = await page.locator(".overlay").boundingBox();
  await page.locator(".overlay").click({ position: { x: ((column - 0.5) * width) / n, y: ((row - 0.5) * width) / n } });
}

async function saved(page, name) {
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, name)]);
  return readFileSync(await download.path(), "utf8");
}

/** The shown command and Python give what the page has, and so does its link. */
async function repeats(page) {
  const [shown, status] = [await saved(page, "Save answer"), await page.locator("#status span").first().innerText()];
  const { stdout, stderr } = shell(await command(page));
  assert.equal(stdout, shown);
  assert.ok(stderr.includes(status.replace(/ · [^·]*$/, "")), `${stderr} lacks ${status}`);
  const code = await page.locator("#python").innerText();
  const stats = code.replace(/print\((.*)\.solution\)/, "it = $1.stats\nprint(it.steps, it.checked, it.tries)");
  const own = JSON.parse(shell((await command(page)).replace(/( <<|$)/, " --json$1")).stdout).stats;
  assert.equal(python(stats), `${own.steps} ${own.checked} ${own.tries}\n`);
  await page.reload();
  assert.equal(await saved(page, "Save answer"), shown);
}

test("queens are given and squares blocked, by pointer and by keyboard", () =>
  site.visit("", async (page) => {
    await says(page, "solved: 8 queens, checked");
    await type(page, "Queens", "10");
    await says(page, "10 queens");
    await clickSquare(page, 10, 2, 3);
    await says(page, "(1 given)");
    await page.getByLabel("A click on a square").selectOption("blocked");
    await page.getByRole("button", { name: "Row 2, column 3: given" }).focus();
    for (const key of ["ArrowDown", "ArrowDown", "ArrowRight", "Enter"]) await page.keyboard.press(key);
    await says(page, "1 given and 1 blocked square");
    assert.equal(await command(page), "queenside solve queens 10 --given 2,3 --blocked 4,4");
    assert.equal((await answer(page)).split(" ")[1], "3");
    assert.match(await saved(page, "Save picture"), /^<svg/);
    await repeats(page);
    await page.goBack();
    await says(page, "(1 given)");
  }));

test("a million queens are a map that zooms down to a queen of the command's board", () =>
  site.visit(
    "solve queens 1000000 --seed 7",
    async (page) => {
      await says(page, "1,000,000 queens, checked");
      await shows(page, "Rows 1 to 1,000,000, columns 1 to 1,000,000");
      for (let times = 0; times < 9; times++) await press(page, "Zoom in");
      await page.waitForURL(/view=\d+,\d+,8$/);
      // The map is drawn with the next frame.
      await page.evaluate(() => new Promise(requestAnimationFrame));
      const words = await page.getByText("one queen, at row").innerText();
      const [first, last, , , row, column] = words.replaceAll(",", "").match(/\d+/g).map(Number);
      const board = shell(await command(page)).stdout;
      assert.ok(last - first < 10 && board.trim().split(" ")[row - 1] === String(column), words);
      assert.equal(await saved(page, "Save answer"), board);
      await page.reload();
      await shows(page, "one queen, at row");
    },
    PHONE,
  ));

test("a graph is drawn, generated and dropped", () =>
  site.visit("", async (page) => {
    await page.getByLabel("Problem", { exact: true }).and(page.locator("select")).selectOption("color");
    await says(page, "solved");
    await type(page, "Colours", "2");
    await says(page, "none");
    await press(page, "Start afresh");
    await says(page, "1 vertex");
    await page.locator(".overlay").click({ position: { x: 100, y: 200 } });
    await says(page, "2 vertices");
    await press(page, "Add vertex");
    await says(page, "3 vertices");
    for (const [edges, ends] of ["12", "23", "31"].entries()) {
      for (const end of ends) await page.getByRole("button", { name: `Vertex ${end}` }).click();
      await says(page, `${edges + 1} edge`);
    }
    await says(page, "none");
    await page.getByRole("button", { name: "Vertex 2" }).click();
    await page.keyboard.press("Delete");
    await says(page, /solved.*2 vertices/);
    await repeats(page);

    await type(page, "Colours", "");
    await press(page, "Random graph");
    await says(page, "16 vertices");
    await repeats(page);

    const dataTransfer = await page.evaluateHandle(() => {
      const transfer = new DataTransfer();
      transfer.items.add(new File(["p edge 4 3\r\ne 1 2\r\ne 2 3\r\ne 3 1\r\n"], "it's.col"));
      return transfer;
    });
    await page.dispatchEvent("#view", "drop", { dataTransfer });
    await says(page, "4 vertices");
    await repeats(page);

    const buffer = Buffer.from(Array.from({ length: 5000 }, (_, at) => `v${at} v${(at + 1) % 5000}\n`).join(""));
    await page.getByLabel("Open or drop").setInputFiles({ name: "ring.txt", mimeType: "text/plain", buffer });
    await says(page, /solved.*5,000 vertices/);
    await page.getByText("The link does not hold ring.txt").waitFor();
  }));

test("circuits, amounts, digits and a Sudoku are changed by hand", () =>
  site.visit("", async (page) => {
    const choose = (problem) => page.locator("#problem select").selectOption(problem);
    await choose("hamilton");
    await says(page, /solved.*20 vertices/);
    await repeats(page);
    await page.getByLabel("Graph", { exact: true }).selectOption("Petersen's graph");
    await says(page, "none");

    await choose("subset");
    await type(page, "Amounts", "3 4.50 5 -2");
    await type(page, "Target", "2.50");
    await shows(page, "✓ 4.50");
    assert.deepEqual(await page.locator(".taken").allInnerTexts(), ["✓ 4.50", "✓ -2.00"]);
    await repeats(page);

    await choose("keypad");
    await press(page, "Back");
    await press(page, "Back");
    await press(page, "5 jkl");
    await press(page, "3 def");
    await shows(page, /4653(gold|golf|hold)/);
    await repeats(page);

    await choose("sudoku");
    await press(page, "Empty grid");
    await says(page, "0 clues");
    await clickSquare(page, 9, 1, 2);
    await page.keyboard.press("7");
    await says(page, "1 clue");
    assert.equal((await answer(page))[1], "7");
    await repeats(page);
  }));

test("a long count has a forecast, leaves the page free, and can be stopped", () =>
  site.visit("count queens 23", async (page) => {
    await shows(page, /Forecast: this count takes about \d/);
    await press(page, "Stop");
    await says(page, "stopped");
    await type(page, "Queens", "10");
    await shows(page, "724");
    assert.equal(python(await page.locator("#python").innerText()), "724\n");
  }));

test("backtracking is played, stepped and scrubbed, with its tree and its reasons", () =>
  site.visit("solve queens 4", async (page) => {
    await says(page, "solved");
    await press(page, "Watch");
    await shows(page, "↓ row 1, column 1: promising");
    assert.equal(await page.locator('.stage path[opacity=".5"]').count(), 6, "the squares that she rules out");
    await press(page, "Step forward");
    await shows(page, "pruned row 2, column 1: attacked by the queen in row 1 along the column");
    assert.deepEqual(await page.locator("#aside svg text").allTextContents(), ["2,1", "1,1", "start"]);
    await linked(page, "step=2");
    assert.match(python(await page.locator("#python").innerText()), /pruned row 2, column 1/);
    await press(page, "Step back");
    await shows(page, "Step 1 of 26");
    await page.getByRole("slider").fill("9");
    await shows(page, "↑ back 1 level");
    await page.getByLabel("Speed").selectOption("60");
    await press(page, "Play");
    await shows(page, "✓ row 4, column 3: a solution");
    await page.getByRole("button", { name: "Play" }).waitFor();
    await page.getByLabel("Method", { exact: true }).selectOption("backtrack");
    await type(page, "Queens", "3");
    await shows(page, /would have no open square left/);
    assert.match(await saved(page, "Save tree or curve"), /The tree so far/);
  }));

test("min-conflicts shows the conflicts on each square of a row, and their curve", () =>
  site.visit("solve queens 6 --method min-conflicts --watch", async (page) => {
    await page.getByLabel("Place the queens first").selectOption("same-column");
    await shows(page, "15 conflicts");
    await press(page, "Step forward");
    await shows(page, /the queen at row \d, column 1, with 5 conflicts/);
    const row = Number((await page.locator(".narration").innerText()).match(/row (\d)/)[1]);
    const expected = [0, 1, 2, 3, 4, 5].map((across) => String(across ? (row - across >= 1) + (row + across <= 6) : 5));
    assert.deepEqual(await page.locator(".stage svg > text").allTextContents(), expected);
    await page.locator("#aside svg text").getByText("Conflicts over time").waitFor();
  }));

test("the method follows between Watch and Solve, and gives way where it does not apply", () =>
  site.visit("solve queens 8 --method textbook --watch", async (page) => {
    await says(page, "textbook");
    await press(page, "Solve");
    await says(page, "textbook");
    await press(page, "Watch");
    await press(page, "1,000,000 queens");
    await says(page, "min-conflicts");
    await shows(page, "too large to draw");
    await press(page, "8 queens");
    await says(page, "8 queens");
    await clickSquare(page, 8, 1, 2);
    await says(page, "repair");
  }));

test("a probe shows its arithmetic, and the mean closes in", () =>
  site.visit("estimate queens 8", async (page) => {
    await shows(page, "The tree really has 15,721");
    const cells = await page.locator("#aside td:nth-child(2)").allInnerTexts();
    const sum = cells.reduce((sum, cell) => sum + Number(cell.replaceAll(",", "").match(/\d+$/)), 0);
    await shows(page, `estimate of the nodes is ${sum.toLocaleString("en-US")}.`);
    await press(page, "Go to the end");
    await shows(page, /The mean so far is 1[56],\d\d\d/);
    await says(page, "10,000 probes");
  }));

test("a race has two lanes, and a chart over many seeds", () =>
  site.visit("solve queens 10", async (page) => {
    await says(page, "solved");
    await press(page, "Race");
    await says(page, "20 runs of each method, which agree");
    await page.getByLabel("Method on the right").selectOption("textbook");
    await says(page, "which agree");
    await shows(page, "Still searching");
    await press(page, "Go to the end");
    await shows(page, "depth 10 · 976 nodes checked");
    assert.equal(await page.getByText("✓ Solved").count(), 2);
    const own = shell(`${await command(page)} --picture "$TMP/race.svg" >/dev/null && cat "$TMP/race.svg"`).stdout;
    assert.equal(await saved(page, "Save chart"), own);
    await clickSquare(page, 10, 1, 3);
    await says(page, "(1 given); 20 runs");
  }));

test("bad input gets the library's message, and text stays text", async () => {
  const hostile = "<img src=x onerror=alert(1)>";
  const cases = {
    "solve queens 5e8": /would need .* of memory/,
    "solve queens 8 --given 9,9": /off a board of 8/,
    [`solve '${hostile}'`]: hostile,
    [`solve color - <<'END'\ngraph { "${hostile}" -- "');\\n</svg><script>alert(1)</script>" }\nEND`]: "solved",
    [`solve color - -k 2 --watch --method textbook <<'END'\ngraph { "${hostile}" -- "$(touch x)" }\nEND`]: "solved",
  };
  for (const [line, message] of Object.entries(cases)) {
    await site.visit(line, async (page) => {
      await says(page, message);
      assert.equal(await page.locator("main img, main script").count(), 0);
      if (message === "solved") assert.equal(shell((await command(page)).replace(" --watch", "")).status, 0);
    });
  }
});

test("a damaged link ends the search before it, and a typed line takes its place", () =>
  site.visit("count queens 23", async (page) => {
    const stop = page.getByRole("button", { name: "Stop" });
    await stop.waitFor();
    await page.evaluate(() => (location.hash = "#%E0%A4%A"));
    await stop.waitFor({ state: "hidden" });
    await says(page, "the link is damaged");
    assert.equal(await page.locator(".stage svg").count(), 0);
    await page.getByLabel("The command, which").fill("queenside solve pieces 5 --place knight=max");
    await page.keyboard.press("Enter");
    await says(page, "solved");
    assert.equal(await page.locator(".stage svg").count(), 1);
  }));

test("a Stop that comes too late leaves the answer", () =>
  site.visit("solve queens 8", async (page) => {
    await says(page, "solved");
    await page.locator("#working button").dispatchEvent("click");
    assert.match(await page.locator("#status").innerText(), /^solved/);
  }));

test("a file that is slow to read does not replace what was chosen meanwhile", () =>
  site.visit("solve color random:n=5,degree=2,seed=1", async (page) => {
    await says(page, "solved");
    await page.evaluate(() => {
      Blob.prototype.arrayBuffer = () => new Promise((read) => (window.finishReading = read));
    });
    const file = { name: "edge.txt", mimeType: "text/plain", buffer: Buffer.from("a b\n") };
    await page.getByLabel("Open or drop").setInputFiles(file);
    await page.locator("#problem select").selectOption("queens");
    await says(page, "8 queens");
    await page.evaluate(() => window.finishReading(new TextEncoder().encode("a b\n").buffer));
    assert.equal(await command(page), "queenside solve queens 8");
  }));

test("every mode of every problem fits a phone, with a name for each control", () =>
  site.visit(
    "",
    async (page) => {
      for (const problem of ["queens", "color", "hamilton", "subset", "keypad", "sudoku"]) {
        await page.locator("#problem select").selectOption(problem);
        for (const mode of ["Watch", "Count", "Estimate", "Race", "Solve"]) {
          await says(page, /^(solved|complete):/);
          await press(page, mode);
          await says(page, /^(solved|complete):/);
          assert.ok(
            await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth),
            `${problem} ${mode}`,
          );
          const nameless = /^ *- (button|combobox|textbox|spinbutton|slider|checkbox|img)(:.*| \[.*)?$/m;
          assert.doesNotMatch(await page.locator("main").ariaSnapshot(), nameless);
        }
      }
    },
    { ...PHONE, colorScheme: "dark" },
  ));
