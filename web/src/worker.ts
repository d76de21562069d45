// The page's worker. It keeps a few loaded lines, each in a named slot, and answers calls one by one.

import { parse, type Session } from "../generated/binding.js";
import { ears } from "./news.ts";
import type { Ending, Facts, Frame, News, Parsed, Probe, Recording } from "./protocol.ts";
import { type Files, guarded, init, open, written } from "./solver.ts";

const sessions = new Map<string, Session>();

function session(slot: string): Session {
  const found = sessions.get(slot);
  if (!found) throw new Error("the search has been stopped; run it again");
  return found;
}

const read = <T>(json: string | undefined) => JSON.parse(json ?? "null") as T;

const service = {
  parse: (line: string) => read<Parsed>(parse(line)),
  open(slot: string, line: string, files: Files, sheet: number[]) {
    sessions.get(slot)?.free();
    sessions.delete(slot);
    const opened = open(line, files, false);
    sessions.set(slot, opened);
    return { facts: read<Facts | null>(opened.prepare(new Float64Array(sheet))), picture: opened.picture() ?? null };
  },
  run: (slot: string) => ({
    ending: read<Ending>(session(slot).run()),
    printed: session(slot).printed(),
    files: written(),
  }),
  forecast: (slot: string) => session(slot).forecast() ?? null,
  solution: (slot: string) => session(slot).solution() ?? null,
  answer: (slot: string) => session(slot).answer() ?? null,
  picture: (slot: string) => session(slot).picture() ?? null,
  record: (slot: string, mostSteps: number) => read<Recording>(session(slot).record(mostSteps)),
  frame: (slot: string, index: number, width: number) => read<Frame | null>(session(slot).frame(index, width)),
  makeProbes: (slot: string, most: number) => session(slot).makeProbes(most),
  probe: (slot: string, index: number) => read<Probe | null>(session(slot).probe(index)),
};

export type Service = typeof service;
export type Request = { module: WebAssembly.Module } | { name: keyof Service; args: unknown[] };
export type Reply = { news: News } | { value: unknown } | { error: string };

function serve(name: keyof Service, args: unknown[]): Reply {
  try {
    return { value: guarded(() => (service[name] as (...args: unknown[]) => unknown)(...args)) };
  } catch (error) {
    // The sessions have gone with the instance that a trap has ended.
    if (error instanceof Error && error.cause) sessions.clear();
    return { error: error instanceof Error ? error.message : String(error) };
  }
}

let loading = Promise.resolve();
ears.listener = (news) => postMessage({ news } satisfies Reply);
onmessage = ({ data }: MessageEvent<Request>) => {
  if ("module" in data) loading = init(data.module);
  else {
    const failed = (error: unknown): Reply => ({ error: `the solver could not be loaded: ${String(error)}` });
    void loading.then(() => serve(data.name, data.args), failed).then((reply) => postMessage(reply));
  }
};
