// A worker with the solver in it. Without special headers it shares no memory, so only ending it stops a search.

import type { News } from "../protocol.ts";
import type { Reply, Request, Service } from "../worker.ts";

/** The end of a call whose search has been stopped. */
export class Stopped extends Error {}

async function compile(): Promise<WebAssembly.Module> {
  const response = await fetch(new URL("queenside.wasm", import.meta.url));
  if (!response.ok) throw new Error(`the solver could not be loaded: ${response.status} ${response.statusText}`);
  return WebAssembly.compile(await response.arrayBuffer());
}

const compiled = compile();

export class Engine {
  private worker?: Worker;
  /** Settled once the worker has the module. */
  private started = Promise.resolve();
  private waiting: { resolve: (value: never) => void; reject: (error: unknown) => void; began: number }[] = [];

  constructor(private readonly listener: (news: News) => void) {}

  call<Name extends keyof Service>(name: Name, ...args: Parameters<Service[Name]>): Promise<ReturnType<Service[Name]>> {
    const worker = (this.worker ??= this.start());
    return new Promise((resolve, reject) => {
      this.waiting.push({ resolve, reject, began: performance.now() });
      this.started.then(
        () => worker.postMessage({ name, args } satisfies Request),
        (error: unknown) => this.end(error),
      );
    });
  }

  /** The milliseconds since its present call began, or 0. */
  get busyFor(): number {
    return this.waiting[0] ? performance.now() - this.waiting[0].began : 0;
  }

  /** Ends its calls, if it has any. */
  stop(): void {
    if (this.waiting.length > 0) this.end(new Stopped());
  }

  private end(error: unknown): void {
    this.worker?.terminate();
    delete this.worker;
    this.waiting.splice(0).forEach(({ reject }) => reject(error));
  }

  private start(): Worker {
    const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    this.started = compiled.then((module) => worker.postMessage({ module } satisfies Request));
    worker.onerror = () => this.end(new Error("the solver's worker has failed"));
    worker.onmessage = ({ data }: MessageEvent<Reply>) => {
      if (worker !== this.worker) return;
      if ("news" in data) this.listener(data.news);
      else if ("error" in data) this.waiting.shift()?.reject(new Error(data.error));
      else this.waiting.shift()?.resolve(data.value as never);
    };
    return worker;
  }
}
