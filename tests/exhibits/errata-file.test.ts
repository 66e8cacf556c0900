import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { formatErrata, parseErrata } from "../../src/exhibits/errata-file.ts";
import type { Erratum } from "../../src/exhibits/erratum.ts";

const file = (entry: string) => `version: 1\nerrata:\n  - line: 10\n${entry.replace(/^/gm, "    ")}\n`;

describe("an errata file", () => {
  it("gives back what was written, whatever the fragments hold", () => {
    const fragment = fc.oneof(fc.string({ minLength: 1 }), fc.constantFrom("010", "1E3", "no", " ", "#1", "~"));
    const action = fc.oneof(
      fc.record({ replace: fragment, with: fragment, match: fc.constantFrom(2, "all" as const) }),
      fc.record({ insert: fragment }),
      fc.record({ join: fragment }),
      fc.constant({ delete: true as const }),
    );
    fc.assert(
      fc.property(fc.constantFrom(10, "3O3", "1E3"), action, (line, rest) => {
        const errata: Erratum[] = [{ line, kind: "scan", reason: "Why: because.", ...rest }];
        expect(parseErrata(formatErrata(errata), "e.yaml")).toEqual(errata);
      }),
      { seed: 1 },
    );
  });

  it("may be empty", () => {
    expect(parseErrata(formatErrata([]), "e.yaml")).toEqual([]);
  });

  it.each([
    [file("replace: 380\nwith: '300'\nkind: scan\nreason: r"), "e.yaml:4:5: replace: expected text: put it in quotes"],
    [file("delete: true\nkind: typo\nreason: r"), "e.yaml:5:5: kind:"],
    [file("delete: true\nkind: scan"), "e.yaml:3:5: reason: this key is missing"],
    [file("delete: true\nkind: scan\nreason: r\nwhy: r"), 'e.yaml:7:5: unknown key "why"'],
    [file("replace: a\nkind: scan\nreason: r"), '"replace" and "with" go together'],
    [file("insert: a\ndelete: true\nkind: scan\nreason: r"), "exactly one of"],
    [file("replace: 'a\nkind: scan"), "e.yaml:"],
    ["version: 2\nerrata: []\nnovelty: 1", "e.yaml:1:1: this file is version 2"],
    ["errata: []", 'must have a line "version: 1"'],
    ["version: 1\nerrata: *missing", "e.yaml:"],
  ])("with a mistake is refused by its place: %#", (text, message) => {
    expect(() => parseErrata(text, "e.yaml")).toThrow(message);
  });
});
