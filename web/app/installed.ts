/** The app as its service worker keeps it: there without a network, and told of new versions. */
import { workerNews } from "../player/workers.ts";
import { SITE } from "./exhibits.ts";
import { announce } from "./notices.tsx";

/** A little longer than the service worker waits before it answers from its cache. */
const STALLED_AFTER_MS = 2500;

/** Absent without HTTPS. */
const workers = navigator.serviceWorker as ServiceWorkerContainer | undefined;

/** An installed app has all that it needs to start, so it lets what is slow to come arrive later. */
export function unlessStalled(loading: Promise<void>): Promise<unknown> {
  if (!workers?.controller) return loading;
  return Promise.race([loading, new Promise((resolve) => setTimeout(resolve, STALLED_AFTER_MS))]);
}

function offerNewVersion(registration: ServiceWorkerRegistration): void {
  const act = (): void => {
    // Another tab may have let it in already.
    if (!registration.waiting) location.reload();
    workers?.addEventListener("controllerchange", () => location.reload());
    registration.waiting?.postMessage({ type: "SKIP_WAITING" });
    // The browser can keep the new worker waiting for as long as this page is open.
    setTimeout(() => location.reload(), STALLED_AFTER_MS);
  };
  announce("A new version of typein is ready.", { label: "Reload", act });
}

/** A worker that starts before the service worker goes past it for good, so what it fetches is fetched again from here. */
function keepWhatWorkersFetch(container: ServiceWorkerContainer): void {
  const inControl = new Promise((resolve) => container.addEventListener("controllerchange", resolve));
  const keep = async (address: string): Promise<void> => {
    await inControl;
    if (!(await caches.match(address, { ignoreSearch: true }))) await (await fetch(address)).blob();
  };
  workerNews.addEventListener("fetched", (event) => {
    void Promise.allSettled((event as CustomEvent<string[]>).detail.map(keep));
  });
}

export async function install(): Promise<void> {
  if (workers && !workers.controller) keepWhatWorkersFetch(workers);
  // Where a browser refuses, the app still works from its server.
  const registration = await workers?.register(new URL("sw.js", SITE)).catch(() => undefined);
  if (!registration) return;
  const check = (): void => {
    if (registration.waiting && registration.active) offerNewVersion(registration);
  };
  const follow = (): void => registration.installing?.addEventListener("statechange", check);
  registration.addEventListener("updatefound", follow);
  follow();
  check();
  // An installed app may stay open for weeks.
  document.addEventListener("visibilitychange", () => document.hidden || registration.update().catch(() => undefined));
}
