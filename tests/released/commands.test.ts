import { existsSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { commandLine } from "../../src/cli/command-line.ts";
import { filesBelow, typein } from "../support/cli.ts";
import { asPromised, RELEASES } from "./releases.ts";

describe.each(RELEASES)("the command line of $name", (release) => {
  it.each(Object.entries(release.json("commands.json")))("still has %s, with its options", (name, flags) => {
    // What an option's value is called in the help is no promise.
    const spelling = (text) => text.replace(/<.*>/, "<>");
    const { options } = commandLine().commands.find((command) => command.name() === name);
    expect(options.map((option) => spelling(option.flags))).toEqual(expect.arrayContaining(flags.map(spelling)));
  });

  it.each(release.json("calls.json").map((call) => [call.parameters.join(" "), call]))("%s", (_, call) => {
    const folder = release.copy();
    const { status, stdout, stderr } = typein(folder, call.parameters);
    expect(status, stderr).toBe(call.status);
    if (call.json) expect(JSON.parse(stdout)).toMatchObject(asPromised(call.json));
    if (call.stdout !== undefined) expect(stdout).toBe(call.stdout);
    expect((call.files ?? []).filter((file) => !existsSync(join(folder, file)))).toEqual([]);
  });

  it("made an archive that is resumed with every item kept, and indexed as before", () => {
    const folder = release.copy();
    const items = filesBelow(join(folder, "archive/data"));
    const { status, stdout, stderr } = typein(folder, ["archive", "collection", "-o", "archive", "--seconds", "1"]);
    expect(status, stderr).toBe(0);
    expect(stdout).toContain("4 already done");
    expect(filesBelow(join(folder, "archive/data"))).toEqual(items);
    const after = filesBelow(join(folder, "archive"));
    expect(JSON.parse(after["index.json"])).toMatchObject(release.json("archive/index.json"));
    expect(after["manifest-sha256.txt"]).toEqual(release.bytes("archive/manifest-sha256.txt"));
    for (const sheet of ["index.csv", "internet-archive.csv"]) {
      const columnsOf = (bytes) => `${bytes}`.split(/\r?\n/)[0].split(",");
      const columns = columnsOf(release.bytes(`archive/${sheet}`));
      expect(columnsOf(after[sheet]).slice(0, columns.length)).toEqual(columns);
    }
  });

  it("wrote the fields that a new archive's items still have", () => {
    const folder = release.copy();
    typein(folder, ["archive", "collection", "-o", "fresh", "--seconds", "1"]);
    const fresh = filesBelow(join(folder, "fresh"));
    for (const { item: path } of release.json("archive/index.json")) {
      const { version, tool, files, ...record } = release.json(`archive/${path}`);
      const written = JSON.parse(fresh[path]);
      expect(written).toMatchObject(asPromised(record));
      expect(written.files).toEqual(
        expect.arrayContaining(
          files.map(({ path, role, rebuilt }) => expect.objectContaining({ path, role, rebuilt })),
        ),
      );
    }
  });
});
