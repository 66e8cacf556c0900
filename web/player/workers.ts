import { type Remote, wrap } from "comlink";
import { keepFailureDetails } from "./failures.ts";
import type { WorkerServices } from "./worker/main.ts";

export interface StartedWorker {
  services: Remote<WorkerServices>;
  /** Rejects if the worker's script cannot be loaded; otherwise it never settles. */
  failed: Promise<never>;
  terminate(): void;
}

/** Has a "fetched" event, whose detail is the addresses that a worker has fetched. */
export const workerNews = new EventTarget();

/** `base` is the folder that holds `player/`. */
export function startWorker(base: URL): StartedWorker {
  keepFailureDetails();
  const script = new URL("player/worker.js", base);
  // A worker's script must come from the page's own origin, but it may import from another.
  const address =
    script.origin === location.origin
      ? script
      : URL.createObjectURL(new Blob([`import ${JSON.stringify(script.href)};`], { type: "text/javascript" }));
  const worker = new Worker(address, { type: "module" });
  worker.addEventListener("message", ({ data: { fetched } }) => {
    if (fetched) workerNews.dispatchEvent(new CustomEvent("fetched", { detail: fetched }));
  });
  const failed = new Promise<never>((_, reject) => {
    worker.addEventListener("error", () => reject(new Error(`${script.href} could not be loaded.`)));
  });
  return { services: wrap<WorkerServices>(worker), failed, terminate: () => worker.terminate() };
}
