/** Whose fault a failure is: the listing's, the caller's, an unreadable input's, or missing firmware's. */
export type Fault = "listing" | "usage" | "input" | "firmware";

/** A failure that the user can put right. Its message gives the place, the cause and what to do. */
export class TypeinError extends Error {
  override readonly name: string = "TypeinError";
  readonly fault: Fault;

  constructor(fault: Fault, message: string, options?: ErrorOptions) {
    super(message, options);
    this.fault = fault;
  }
}

/** For a `catch` where a refused input counts as none. Any other failure is a fault of ours, and is thrown on. */
export function unlessRefused(error: unknown): undefined {
  if (!(error instanceof TypeinError)) throw error;
}
