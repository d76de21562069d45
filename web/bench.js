// The browser's build beside the command: `QUEENSIDE=target/release/queenside node web/bench.js`, after web/build.sh.

import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { init, run } from "./dist/queenside.js";
import { DIST, shell, startSite, zippedSize } from "./tests/support.js";

const ROUNDS = 7;
const LINES = [
  "solve queens 1e6 --no-solution",
  "solve queens 1e6 --no-solution --method min-conflicts",
  "count queens 15",
  "count queens 12 --method textbook",
  "solve color random:n=100000,degree=6,seed=1 -k 5 --no-solution",
];

/** The median of each figure that `measure` gives. */
async function medians(measure) {
  const rounds = [];
  while (rounds.length < ROUNDS) rounds.push(await measure());
  return rounds[0].map((_, place) => rounds.map((round) => round[place]).sort((a, b) => a - b)[ROUNDS >> 1]);
}

await init(readFileSync(resolve(DIST, "queenside.wasm")));
console.log("| Line | The command | The module | Ratio |\n|---|---|---|---|");
for (const line of LINES) {
  const [native, own, ratio] = await medians(() => {
    const [native, own] = [JSON.parse(shell(`queenside ${line} --threads 1 --json`).stdout).seconds, run(line).seconds];
    return [1000 * native, 1000 * own, own / native];
  });
  console.log(`| \`${line}\` | ${native.toFixed(0)} ms | ${own.toFixed(0)} ms | ${ratio.toFixed(1)} |`);
}

const site = await startSite();
const [opening] = await medians(async () => {
  let time;
  await site.visit("solve queens 1000000", async (page) => {
    await page.getByText("1,000,000 queens, darker").waitFor();
    time = await page.evaluate(() => performance.now());
  });
  return [time];
});
await site.close();
console.log(`\nFrom opening a link to the map of a million queens: ${opening.toFixed(0)} ms`);
console.log(`The site, zipped: ${(zippedSize() / 1e6).toFixed(2)} MB`);
