// The module `queenside.js`: the command, as a function.

import { type Files, guarded, open, written } from "./solver.ts";

export { init } from "./solver.ts";

/** What the command prints with `--json`. */
export interface Printed {
  [field: string]: unknown;
  /** Where it prints several objects, those before this last one. */
  lines?: unknown[];
  /** The files that it writes, if any. */
  files?: Record<string, Uint8Array>;
}

/** Runs a command line, and throws its message if it is refused. It blocks, so a page calls it in a worker. */
export function run(line: string, files: Files = {}): Printed {
  const [printed, outputs] = guarded(() => {
    const session = open(line, files, true);
    try {
      session.run();
      return [session.printed(), written()] as const;
    } finally {
      release(session);
    }
  });
  const lines = printed.split("\n").flatMap((text) => (text ? [JSON.parse(text) as Printed] : []));
  const last = lines.pop();
  return { ...last, ...(lines.length > 0 && { lines }), ...(Object.keys(outputs).length > 0 && { files: outputs }) };
}

/** A session that a trap has ended cannot be freed, and goes with its instance. */
function release(session: { free(): void }): void {
  try {
    session.free();
  } catch {
    return;
  }
}
