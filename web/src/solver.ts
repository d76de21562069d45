// The WebAssembly instance, for the module and for the page's worker.

import load, { __wbg_reset_state, clearFiles, giveFile, Session, takeFile } from "../generated/binding.js";
import { ears } from "./news.ts";

/** The content of each file that a line names. `-` is standard input. */
export type Files = Record<string, string | Uint8Array | ArrayBuffer>;

let isReady = false;

/** Loads the solver, by default from `queenside.wasm` beside this file. */
export async function init(bytes?: BufferSource | WebAssembly.Module): Promise<void> {
  await load({ module_or_path: bytes ?? new URL("queenside.wasm", import.meta.url) });
  isReady = true;
}

/** Runs `work`. A trap leaves an instance in any state, so a new one takes its place. */
export function guarded<T>(work: () => T): T {
  if (!isReady) throw new Error("the solver is not loaded; await init() first");
  try {
    return work();
  } catch (error) {
    if (!(error instanceof WebAssembly.RuntimeError || error instanceof RangeError)) throw error;
    const { panic } = ears;
    delete ears.panic;
    __wbg_reset_state();
    const isTooLarge = panic === undefined || panic.includes("capacity overflow");
    const cause = isTooLarge ? "this needs more memory than a browser gives" : `${panic}; this is a bug in queenside`;
    throw new Error(cause, { cause: error });
  }
}

export function open(line: string, files: Files, isJson: boolean): Session {
  clearFiles();
  for (const [name, content] of Object.entries(files)) {
    giveFile(name, typeof content === "string" ? new TextEncoder().encode(content) : new Uint8Array(content));
  }
  return new Session(line, isJson);
}

/** Takes the files that the last line has written. */
export function written(): Record<string, Uint8Array> {
  const files: [string, Uint8Array][] = [];
  for (let file = takeFile(); file; file = takeFile()) {
    files.push([file.name, file.content]);
    file.free();
  }
  return Object.fromEntries(files);
}
