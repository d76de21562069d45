// What the WebAssembly half calls while it runs.

import type { News } from "./protocol.ts";

export const ears: { listener?: (news: News) => void; panic?: string } = {};

export function tell(news: string): void {
  ears.listener?.(JSON.parse(news) as News);
}

export function confess(panic: string): void {
  ears.panic = panic;
}
