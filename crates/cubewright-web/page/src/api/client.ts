import { sentence } from "../words";
import type { Endpoints, Fault, Progress } from "./types";

const PROGRESS_STREAM = "application/x-ndjson";

export interface Tracking {
  signal?: AbortSignal;
  onProgress?: (progress: Progress) => void;
}

/** The server's reason for giving no answer. */
export class ApiError extends Error {
  constructor(readonly fault: Fault) {
    super(fault.message);
  }
}

/** A sentence for the user about anything that a request threw. */
export function explain(error: unknown): string {
  return sentence(error instanceof Error ? error.message : String(error));
}

export async function ask<Name extends keyof Endpoints>(
  endpoint: Name,
  request: Endpoints[Name]["request"],
  { signal, onProgress }: Tracking = {},
): Promise<Endpoints[Name]["reply"]> {
  let reply: object;
  try {
    const response = await fetch(`/api/${endpoint}`, {
      method: "POST",
      headers: { "Content-Type": "application/json", Accept: onProgress ? PROGRESS_STREAM : "application/json" },
      body: JSON.stringify(request),
      signal,
    });
    reply = onProgress && response.ok ? await follow(response, onProgress) : ((await response.json()) as object);
  } catch (cause) {
    signal?.throwIfAborted();
    throw new Error("the server did not answer. Is it still running?", { cause });
  }
  if ("error" in reply) throw new ApiError(reply.error as Fault);
  return reply as Endpoints[Name]["reply"];
}

/** Reports a stream's lines of progress, and returns the line that follows them. */
async function follow(response: Response, onProgress: (progress: Progress) => void): Promise<object> {
  let reply: object | undefined;
  for await (const line of linesOf(response)) {
    if (!line.trim()) continue;
    const value = JSON.parse(line) as object;
    if ("progress" in value) onProgress(value.progress as Progress);
    else reply = value;
  }
  if (!reply) throw new Error("the stream ended before its answer");
  return reply;
}

async function* linesOf(response: Response): AsyncGenerator<string> {
  if (!response.body) return;
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const lines = (unfinished + chunk.value).split("\n");
    unfinished = lines.pop() ?? "";
    yield* lines;
  }
  yield unfinished;
}
