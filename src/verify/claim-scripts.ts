import type { Claim } from "../exhibits/exhibit.ts";

/** A claim's scripts in the order in which they run, each under a title for people. */
export function scriptsOf({ setup, test, instead }: Claim): { title: string; text: string }[] {
  const scripts = { "Getting to the point": setup, "The test": test, "What happens instead": instead };
  return Object.entries(scripts).flatMap(([title, script]) => (script ? { title, text: script.text.trimEnd() } : []));
}
