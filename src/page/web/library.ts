// Asks the library, in a worker, so that no search can hold up the page.

import { byId } from "./dom.ts";
import type { Html, Reply, Requests } from "./protocol.ts";

/** After this many milliseconds a request counts as slow: the page says so, and a newer one may cut it short. */
const PATIENCE = 400;

interface Job {
  kind: keyof Requests;
  request: string;
  settle: (reply: string | null) => void;
  unwanted: boolean;
}

const binary = fromGzip(byId("wasm", HTMLScriptElement).text);
const script = URL.createObjectURL(new Blob([byId("worker", HTMLScriptElement).text], { type: "text/javascript" }));
const busy = byId("busy", HTMLElement);

let worker = start();
/** The first is the one that the worker has. */
let jobs: Job[] = [];
let timer: number | undefined;

function fromGzip(base64: string): Promise<ArrayBuffer> {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length).map((_, at) => text.charCodeAt(at));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}

async function start(): Promise<Worker> {
  const started = new Worker(script);
  started.onmessage = ({ data }: MessageEvent<string>) => finish(data);
  started.onerror = () => cutShort(refusal("The browser could not finish this. It may have run out of memory."));
  started.postMessage(await binary);
  return started;
}

function refusal(words: string): string {
  const reply: Reply<never> = { refused: { html: `<p>${words}</p>` as Html, lines: [] } };
  return JSON.stringify(reply);
}

function send(): void {
  const [job] = jobs;
  if (!job) return;
  void worker.then((ready) => {
    ready.postMessage(job.request);
    timer = window.setTimeout(() => {
      busy.hidden = false;
      if (job.unwanted) cutShort(null);
    }, PATIENCE);
  });
}

function finish(reply: string | null): void {
  clearTimeout(timer);
  busy.hidden = true;
  const job = jobs.shift();
  job?.settle(job.unwanted ? null : reply);
  send();
}

/** WebAssembly cannot be interrupted, so the worker is replaced. */
function cutShort(reply: string | null): void {
  void worker.then((old) => {
    old.onmessage = null;
    old.terminate();
  });
  worker = start();
  finish(reply);
}

/** Gives up the requests of these kinds. Each of them resolves to null. */
export function abandon(...kinds: (keyof Requests)[]): void {
  for (const job of jobs) job.unwanted ||= kinds.includes(job.kind);
  for (const job of jobs.slice(1)) if (job.unwanted) job.settle(null);
  jobs = jobs.filter((job, at) => at === 0 || !job.unwanted);
  if (jobs[0]?.unwanted && !busy.hidden) cutShort(null);
}

/** The reply, or null if a newer request of the same kind has taken its place. */
export async function ask<K extends keyof Requests>(
  kind: K,
  details: Requests[K][0],
): Promise<Reply<Requests[K][1]> | null> {
  abandon(kind);
  const reply = await new Promise<string | null>((settle) => {
    jobs.push({ kind, request: JSON.stringify({ ask: kind, ...details }), settle, unwanted: false });
    if (jobs.length === 1) send();
  });
  return reply === null ? null : JSON.parse(reply);
}

byId("stop", HTMLButtonElement).onclick = () =>
  cutShort(refusal("Stopped. A rule such as <code>max-picks=1000</code> keeps an endless search short."));
