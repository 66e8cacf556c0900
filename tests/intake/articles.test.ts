import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { parseErrata } from "../../src/exhibits/errata-file.ts";
import type { Exhibit } from "../../src/exhibits/exhibit.ts";
import { fingerprintsOf } from "../../src/exhibits/fingerprint.ts";
import { NoListingError } from "../../src/intake/errors.ts";
import { listSource } from "../../src/intake/list-source.ts";
import { describeWithShared, projectRoot, sharedBytes, sharedText } from "../support/requirements.ts";
import { errorsOf, open } from "./samples.ts";

describeWithShared("the articles", () => {
  const article = (name: string) => sharedText("articles", `${name}.txt`);
  const exhibit = (name: string, machine: string) => {
    const errata = parseErrata(readFileSync(join(projectRoot, "basic-listings", name, "errata.yaml"), "utf8"), name);
    return { name, machine, errata, fingerprints: fingerprintsOf(article(name)) } as Exhibit;
  };
  const exhibits = [exhibit("tenliner-othello", "spectrum48"), exhibit("lines-of-action", "atari800")];
  const statements = (source: Awaited<ReturnType<typeof open>>) =>
    listSource(source)
      .text.split("\n")
      .filter((line) => /^\d/.test(line));

  it.each(["1", "2"])("give Othello from its printed form %s, with or without the conjecture", async (choice) => {
    const golden = sharedBytes("golden/sinclair/othello.program.bin");
    expect((await open(article("tenliner-othello"), { choice })).program?.bytes).toEqual(golden);
    const mended = await open(article("tenliner-othello"), { choice, exhibits });
    expect([mended.exhibit, mended.program?.bytes.length]).toEqual([exhibits[0], golden.length + 1]);
  });

  it("give the repaired Lines of Action, as text or as a page", async () => {
    const golden = await open(sharedBytes("golden/atari/lines-of-action.repaired.bas"));
    const page = `<html><body>${article("lines-of-action").replaceAll("<", "&lt;").replaceAll("\n", "<br>")}</body>`;
    for (const input of [article("lines-of-action"), page]) {
      expect(statements(await open(input, { exhibits }))).toEqual(statements(golden));
    }
  });

  it("give the author's fixes when asked", async () => {
    const fixes = sharedText("golden/atari/lines-of-action.author-fixes.lst").trim().split("\n");
    const plain = statements(await open(article("lines-of-action"), { exhibits }));
    const fixed = statements(await open(article("lines-of-action"), { exhibits, fixBugs: true }));
    expect(fixed.filter((line) => !plain.includes(line)).map((line) => line.trim())).toEqual(fixes);
  });

  it("give the lines of Lines of Action that BASIC refuses, with no errata", async () => {
    const lines = errorsOf(await open(article("lines-of-action"), { exhibits, errata: [] })).map(
      ({ basicLine }) => basicLine,
    );
    expect([...new Set(lines)]).toEqual([1, 5, 7, 50, 115, 203, 250, 3, 412, 805, 820, 1000, 4090]);
  });

  it.each(["fallout", "towers", "sabotage"])("give no listing from %s", async (name) => {
    await expect(open(article(name))).rejects.toThrow(NoListingError);
  });
});
