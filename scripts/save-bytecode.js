/** Runs the command line with the arguments given, and saves the bytecode of all that it used. */
import { writeFileSync } from "node:fs";
import { BYTECODE, startCommandLine } from "../bin/start.js";

const script = startCommandLine();
process.on("exit", () => writeFileSync(BYTECODE, script.createCachedData()));
