import { transferHandlers } from "comlink";
import { type Fault, TypeinError } from "../../src/errors.ts";

/** An error as it arrives from a worker, without its class but with what a page acts on. */
export interface Failure extends Error {
  fault?: Fault;
  /** The machines that a listing would fit. */
  machines?: string[];
  /** The exhibit whose article it is. */
  exhibitName?: string;
}

type SentFailure = Pick<Failure, "message" | "fault" | "machines" | "exhibitName">;

/** As Chromium and Firefox say it, and as Safari does. */
const IMPORT_FAILED = /dynamically imported module|module script failed/;

function explained(error: Failure): Failure {
  if (error.fault || !IMPORT_FAILED.test(error.message)) return error;
  const problem = "A part of typein could not be loaded. The first file of each kind needs a connection to this site.";
  return new TypeinError("input", problem);
}

/** Comlink sends only an error's message and stack, so both ends replace its handler. */
export function keepFailureDetails(): void {
  const standard = transferHandlers.get("throw");
  if (!standard) return;
  transferHandlers.set("throw", {
    canHandle: standard.canHandle,
    serialize(thrown): [SentFailure, Transferable[]] {
      const value: Failure & { exhibit?: { name: string } } = explained((thrown as { value: Failure }).value);
      if (!value.fault) console.error(value);
      return [
        { message: value.message, fault: value.fault, machines: value.machines, exhibitName: value.exhibit?.name },
        [],
      ];
    },
    deserialize(sent): never {
      const { message, fault, ...details } = sent as SentFailure;
      throw Object.assign(fault ? new TypeinError(fault, message) : new Error(message), details);
    },
  });
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
