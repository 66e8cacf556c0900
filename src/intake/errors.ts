import { TypeinError } from "../errors.ts";
import type { Exhibit } from "../exhibits/exhibit.ts";
import { wordList } from "./wording.ts";

/** The input was read, and is not damaged, but there is no BASIC in it. */
export class NoListingError extends TypeinError {
  override readonly name: string = "NoListingError";
  /** Set when the input is the article of an exhibit. */
  readonly exhibit?: Exhibit;

  constructor(message: string, exhibit?: Exhibit) {
    super("input", message);
    this.exhibit = exhibit;
  }
}

/** Several families fit the input equally well, so the user must choose. */
export class AmbiguousMachineError extends TypeinError {
  override readonly name: string = "AmbiguousMachineError";
  /** One machine's name for each family that fits. */
  readonly machines: readonly string[];

  constructor(problem: string, machines: readonly string[]) {
    super("usage", `${problem}: choose with --machine ${wordList(machines, "or")}`);
    this.machines = machines;
  }
}
