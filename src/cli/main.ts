import { CommanderError } from "commander";
import { commandLine } from "./command-line.ts";
import { EXIT, failWith, reportFailure } from "./messages.ts";

// A reader that has had enough, as `head` has, is no failure.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") reportFailure(error);
  process.exit();
});

commandLine()
  .parseAsync()
  .catch((error: unknown) => {
    if (!(error instanceof CommanderError)) reportFailure(error);
    else if (error.exitCode !== 0) failWith(EXIT.usage);
  });
