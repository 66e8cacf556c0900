import { Command, Option } from "commander";
import { VERSION } from "../version.ts";
import {
  inputOptions,
  jsonOption,
  libraryOption,
  machineOptions,
  outputOptions,
  paceOption,
  romsOption,
  seconds,
  shard,
  wholeNumber,
} from "./options.ts";
import { withPagesGathered } from "./pages.ts";

const INPUT_HELP = `
An input is a listing, an article as text or HTML, pictures or a PDF of its pages,
a tape, disk or snapshot image, a zip or folder of them,
an exhibit's name or folder, or - for standard input. Try: typein run towers`;

type Handler = (...parameters: never[]) => void | Promise<void>;

interface CommandSpec {
  usage: string;
  description: string;
  options: Option[];
  /** Each command is loaded only when it is called, which keeps start-up short. */
  load(): Promise<Handler>;
}

function playingOptions(): Option[] {
  return [
    new Option("--boot", "start an Atari disk, tape or executable from power-on, even if it holds BASIC"),
    new Option("--real-tape", "load from the tape signal at real speed"),
    new Option("--artifacts", "show the Atari's NTSC artifact colours"),
  ];
}

function listingCommands(): CommandSpec[] {
  return [
    {
      usage: "read <input>",
      description: "print the listing on pictures or PDFs as text",
      options: [new Option("-o, --output <file>", "write the listing to this file"), jsonOption(), ...inputOptions()],
      load: async () => (await import("./commands/read.ts")).read,
    },
    {
      usage: "run <input>",
      description: "run a program headless and print its screen",
      options: [
        new Option("--do <steps>", "a script, such as 'wait input; type \"1\\n\"'").conflicts("script"),
        new Option("--script <file>", "a script from a file"),
        new Option("--seconds <n>", "the cap on emulated time (default: 60, or 3600 with steps)").argParser(seconds),
        new Option("--screenshot <file.png>", "save the last picture"),
        new Option("--record <file.gif>", "save the run as a moving picture"),
        new Option("--audio <file.wav>", "save the sound"),
        new Option("--save-dir <dir>", "write there what the program saved"),
        jsonOption(),
        paceOption("firmware"),
        ...playingOptions(),
        ...inputOptions(),
      ],
      load: async () => (await import("./commands/run.ts")).run,
    },
    {
      usage: "play <input>",
      description: "play a program in the terminal",
      options: [paceOption("period"), ...playingOptions(), ...inputOptions()],
      load: async () => (await import("./commands/play.ts")).play,
    },
    {
      usage: "build <input...>",
      description: "make a tape, snapshot or disk image",
      options: [
        new Option("--format <name>", "as the image's extension"),
        new Option("--together", "put all the inputs, with all their files, on one tape or disk"),
        ...outputOptions(),
        ...inputOptions(),
      ],
      load: async () => (await import("./commands/build.ts")).build,
    },
    {
      usage: "list <input...>",
      description: "print a program as text that builds to the same bytes",
      options: [
        new Option("--catalogue", "show what the input holds"),
        new Option("--rows", "show the role given to each row of a document").conflicts("catalogue"),
        ...outputOptions(),
        ...inputOptions(),
      ],
      load: async () => (await import("./commands/list.ts")).list,
    },
    {
      usage: "check <input...>",
      description: "find syntax errors, and the mistakes that BASIC lets through",
      options: [jsonOption(), ...inputOptions()],
      load: async () => (await import("./commands/check.ts")).check,
    },
    {
      usage: "repair <input>",
      description: "print a scanned listing with its OCR damage repaired",
      options: [
        new Option("-o, --output <file>", "write the repaired listing to this file"),
        new Option("--write-errata <file>", "write the repairs as errata, for review"),
        jsonOption(),
        ...inputOptions(),
      ],
      load: async () => (await import("./commands/repair.ts")).repair,
    },
    {
      usage: "diff <a> <b...>",
      description: "print the lines in which two programs differ, whatever forms they are in",
      options: [
        new Option("--write-errata <file>", "write the errata that turn A into B"),
        new Option("--file-a <name|n>", "which of A's programs"),
        new Option("--file-b <name|n>", "which of B's programs"),
        jsonOption(),
        ...inputOptions(),
      ],
      load: async () => (await import("./commands/diff.ts")).diff,
    },
  ];
}

function collectionCommands(): CommandSpec[] {
  return [
    {
      usage: "verify [exhibit...]",
      description: "check the articles' statements against the machines",
      options: [
        new Option("--html <dir>", "write a report there"),
        new Option("--scripts", "show each claim's probe and scripts behind its evidence"),
        jsonOption(),
        paceOption("firmware"),
        libraryOption(),
        romsOption(),
      ],
      load: async () => (await import("./commands/verify.ts")).verify,
    },
    {
      usage: "fingerprint <article>",
      description: "print the lines of exhibit.yaml by which an article is recognised",
      options: [],
      load: async () => (await import("./commands/fingerprint.ts")).fingerprint,
    },
    {
      usage: "archive <dir>",
      description: "identify, list, build, run and photograph a whole collection",
      options: [
        new Option("-o, --output <dir>", "the archive's folder").makeOptionMandatory(),
        new Option("--seconds <n>", "emulated time for each program (default: 10)").argParser(seconds),
        new Option("--jobs <n>", "worker threads (default: one a core)").argParser(wholeNumber(1, 256)),
        new Option("--shard <i/n>", "do only this share of the files, and write no index").argParser(shard),
        paceOption("firmware"),
        new Option("--bagit", "make the archive a BagIt 1.0 bag"),
        new Option("--no-errata", "take articles exactly as printed"),
        ...machineOptions(),
      ],
      load: async () => (await import("./commands/archive.ts")).archive,
    },
  ];
}

function setupCommands(): CommandSpec[] {
  return [
    {
      usage: "serve",
      description: "serve the web app on 127.0.0.1",
      options: [
        new Option("--port <n>", "0 for any free one (default: 8080, or the next free)").argParser(
          wholeNumber(0, 65535),
        ),
        new Option("--open", "open it in the browser"),
        libraryOption(),
        romsOption(),
      ],
      load: async () => (await import("./commands/serve.ts")).serve,
    },
    {
      usage: "site",
      description: "write the web app as static files",
      options: [
        new Option("-o, --output <dir>", "the site's folder").makeOptionMandatory(),
        romsOption(),
        new Option("--no-roms", "leave the ROMs out: visitors are asked for them"),
      ],
      load: async () => (await import("./commands/site.ts")).site,
    },
    {
      usage: "roms [fetch|add] [file...]",
      description: "show the ROM images, fetch those that are published, or add your own",
      options: [new Option("--slot <name>", "with add: the image whose place an unknown one takes"), romsOption()],
      load: async () => (await import("./commands/roms.ts")).roms,
    },
  ];
}

export function commandLine(): Command {
  const program = new Command("typein")
    .description("Runs 1980s magazine BASIC on the ZX Spectrum, ZX81, Atari 800 and Amstrad CPC.")
    .version(VERSION)
    .addHelpText("after", INPUT_HELP)
    .exitOverride();
  for (const { usage, description, options, load } of [
    ...listingCommands(),
    ...collectionCommands(),
    ...setupCommands(),
  ]) {
    // Any input may be several pictures, a page in each.
    const command = program.command(usage.replace(/ <input>$/, " <input...>")).description(description);
    const inputs = / <input(\.\.\.)?>$/.exec(usage);
    for (const option of options) command.addOption(option);
    command.action(async (...given: unknown[]) => {
      const parameters = inputs ? await withPagesGathered(given[0] as string[], command, !inputs[1]) : given;
      return (await load())(...(parameters as never[]));
    });
  }
  return program;
}
