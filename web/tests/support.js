// The built site behind a plain file server, Chromium, and the command that both are held against.

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { delimiter, dirname, extname, resolve } from "node:path";
import { gzipSync } from "node:zlib";
import { chromium } from "playwright-core";

export const ROOT = resolve(import.meta.dirname, "../..");
export const DIST = resolve(ROOT, "web/dist");
const COMMAND = resolve(ROOT, process.env.QUEENSIDE ?? "target/debug/queenside");
const TMP = mkdtempSync(resolve(tmpdir(), "queenside-"));
process.on("exit", () => rmSync(TMP, { recursive: true }));
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css" };

/** Runs a script in a shell that has the command and a scratch folder in `$TMP`, and gives what it prints. */
export function shell(script) {
  const env = { ...process.env, TMP, PATH: dirname(COMMAND) + delimiter + process.env.PATH };
  return spawnSync("sh", ["-c", script], { cwd: ROOT, env, encoding: "utf8", maxBuffer: 1 << 28 });
}

export const python = (code) => execFileSync(process.env.PYTHON ?? "python3", ["-c", code], { encoding: "utf8" });

export function zippedSize() {
  const zipped = readdirSync(DIST).map((name) => gzipSync(readFileSync(resolve(DIST, name)), { level: 9 }));
  return Buffer.concat(zipped).length;
}

export async function startSite() {
  const server = createServer(({ url }, response) => {
    const name = url === "/" ? "index.html" : url.replace(/.*\//, "");
    readFile(resolve(DIST, name)).then(
      (content) => response.setHeader("content-type", TYPES[extname(name)] ?? "application/octet-stream").end(content),
      () => response.writeHead(404).end(),
    );
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  const address = `http://127.0.0.1:${server.address().port}/`;
  const executablePath = process.env.CHROMIUM ?? shell("command -v chromium").stdout.trim();
  const browser = await chromium.launch({ executablePath });
  return {
    /** Opens a line, and fails if the page throws or asks anything of another site. */
    async visit(line, work, options = {}) {
      const [page, faults] = [await browser.newPage({ reducedMotion: "reduce", ...options }), []];
      page.setDefaultTimeout(20_000);
      page.on("pageerror", (error) => faults.push(String(error)));
      page.on(
        "request",
        (request) => request.url().replace("blob:", "").startsWith(address) || faults.push(request.url()),
      );
      try {
        await page.goto(`${address}#${encodeURIComponent(line)}`);
        await work(page);
        assert.deepEqual(faults, []);
      } finally {
        await page.close();
      }
    },
    async close() {
      await browser.close();
      server.close();
    },
  };
}
