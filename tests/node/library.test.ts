import { describe, expect, it } from "vitest";
import * as library from "../../src/node/library.ts";
import { DOUBLERS } from "../support/listings.ts";

const { build, list, openSession, readImage, tokenize, TypeinError } = library;

describe("the library", () => {
  it("exports these names and no more", () => {
    expect(Object.keys(library).sort()).toEqual([
      "TypeinError",
      "build",
      "list",
      "openSession",
      "readImage",
      "tokenize",
    ]);
  });

  it("tokenizes, and gives diagnostics in place of bytes for a bad line", async () => {
    const { bytes } = await tokenize('20 PRINT "b"', { machine: "spectrum48" });
    expect(Buffer.from(bytes).toString("hex")).toBe("00140500f52262220d");
    expect(await tokenize("10 LET a=", { machine: "spectrum48" })).toMatchObject({
      bytes: null,
      diagnostics: [{ severity: "error" }],
    });
  });

  it("builds, reads and lists an image", async () => {
    const disk = await build(DOUBLERS.cpc6128, { format: "dsk" });
    expect(await readImage(disk)).toMatchObject({ machine: "cpc6128", files: [{ number: 1, isBasic: true }] });
    expect(await list(disk)).toContain("10 MODE 1\n");
  });

  it("runs a session step by step", async () => {
    const session = await openSession(DOUBLERS.spectrum48);
    expect(session.run().state).toBe("input");
    expect(session.run('type "21\\n"; wait stop').variables).toEqual({ n: 21 });
    expect(() => session.run('expect text "absent"')).toThrow(TypeinError);
    expect(Buffer.from(session.screenshot()).toString("latin1", 1, 4)).toBe("PNG");
  });
});
