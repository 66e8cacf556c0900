import { CommanderError } from "commander";
import { TypeinError } from "../errors.ts";
import { commandLine } from "./command-line.ts";
import { EXIT, failWith, reportFailure } from "./messages.ts";

// A reader that has had enough, as `head` has, is no failure, and the files and the exit code are still to come.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code === "EPIPE") return;
  reportFailure(new TypeinError("usage", `standard output cannot be written: ${error.message}`));
  process.exit();
});
process.stderr.on("error", () => {});

commandLine()
  .parseAsync()
  .catch((error: unknown) => {
    if (!(error instanceof CommanderError)) reportFailure(error);
    else if (error.exitCode !== 0) failWith(EXIT.usage);
  });
