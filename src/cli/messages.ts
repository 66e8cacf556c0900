import { type Fault, TypeinError } from "../errors.ts";
import { NoListingError } from "../intake/errors.ts";
import { ListingError } from "../session/runnable.ts";

export const EXIT: Readonly<Record<Fault, number>> = { listing: 1, usage: 2, input: 2, firmware: 3 };

/** Names and lines come from users' files, and must not steer the terminal. */
export function printable(text: string): string {
  return text.replace(/[^\P{Cc}\n\t]/gu, "\ufffd");
}

export function print(text: string): void {
  process.stdout.write(`${printable(text)}\n`);
}

export function printJson(value: unknown): void {
  process.stdout.write(`${JSON.stringify(value, null, 2)}\n`);
}

export function say(message: string): void {
  process.stderr.write(`${printable(message)}\n`);
}

/** Of several failures, the highest code stands. */
export function failWith(code: number): void {
  process.exitCode = Math.max(Number(process.exitCode ?? 0), code);
}

/** The command to try next. The layers that throw know nothing of commands. */
function adviceOn(error: TypeinError): string | undefined {
  if (error instanceof NoListingError && error.exhibit?.reconstruction !== undefined) {
    return `"typein run ${error.exhibit.name}" runs a reconstruction written from it`;
  }
  const hasSyntaxErrors = error instanceof ListingError && error.diagnostics.some(({ code }) => code === "syntax");
  return hasSyntaxErrors ? 'if the listing was scanned, "typein repair" may mend it' : undefined;
}

export function reportFailure(error: unknown): void {
  if (error instanceof TypeinError) {
    say(error instanceof ListingError ? error.message : `typein: ${error.message}`);
    const advice = adviceOn(error);
    if (advice) say(`typein: ${advice}`);
    failWith(EXIT[error.fault]);
  } else {
    say(`typein: internal error: ${error instanceof Error ? error.stack : error}`);
    failWith(EXIT.input);
  }
}

/** Collects what `work` makes of each item. One that fails is reported, and does not stop the rest. */
export async function eachReporting<Item, Result>(
  items: readonly Item[],
  work: (item: Item) => Result | Promise<Result>,
): Promise<Result[]> {
  const results: Result[] = [];
  for (const item of items) {
    try {
      results.push(await work(item));
    } catch (error) {
      reportFailure(error);
    }
  }
  return results;
}

export function counted(count: number, singular: string, plural = `${singular}s`): string {
  return `${count} ${count === 1 ? singular : plural}`;
}
