import { signal } from "@preact/signals";

function parseRoute(): string[] {
  return location.hash
    .replace(/^#\/?/, "")
    .split("/")
    .map((part) => {
      try {
        return decodeURIComponent(part);
      } catch {
        return part;
      }
    });
}

/** The parts of the address after `#/`. */
export const route = signal(parseRoute());
/** Counts arrivals, so that opening the page that is already shown starts it afresh. */
export const arrivals = signal(0);

addEventListener("hashchange", () => {
  route.value = parseRoute();
  scrollTo(0, 0);
});

export function addressOf(...parts: string[]): string {
  return `#/${parts.map(encodeURIComponent).join("/")}`;
}

export function goTo(...parts: string[]): void {
  if (location.hash === addressOf(...parts)) arrivals.value++;
  else location.hash = addressOf(...parts);
}
