import { deflateRawSync } from "node:zlib";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { readBackup, writeBackup } from "../../web/app/store/backup.ts";
import { readShareLink, shareFragment } from "../../web/app/store/share-link.ts";

// Written from docs/formats.md, as version 1 stores them. Every later release must still read these.
const SHARED = { name: "Hi", machine: "zx81", text: '10 PRINT "▚"\n' };
const LINK_1 = deflateRawSync(JSON.stringify(SHARED)).toString("base64url");
const BACKUP_1 = `{"format":"typein-library","version":1,
  "listings":[{"id":"a","name":"Hi","machine":"zx81","text":"10 CLS","original":{"file":"hi.p","bytes":"AP8"},"isEdited":true,"changedAt":5}],
  "articles":[{"exhibit":"towers","file":"t.txt","bytes":"QQ"}],"roms":[]}`;

describe("share links", () => {
  it("of version 1 open", () => {
    expect(readShareLink("1", LINK_1)).toEqual(SHARED);
  });

  it("hold any text", () => {
    fc.assert(
      fc.property(fc.string({ unit: "grapheme", maxLength: 300 }), (text) => {
        const [, , version, data] = shareFragment({ ...SHARED, text }).split("/");
        expect(readShareLink(version, data).text).toBe(text);
      }),
      { seed: 1, numRuns: 50 },
    );
  });

  it("are refused when cut short, too large or from a later release", () => {
    const bomb = deflateRawSync(JSON.stringify({ ...SHARED, text: "x".repeat(20 << 20) })).toString("base64url");
    for (const data of [LINK_1.slice(0, -8), "!", bomb])
      expect(() => readShareLink("1", data)).toThrow(/damaged or cut short/);
    expect(() => readShareLink("3", LINK_1)).toThrow(/later typein/);
  });
});

describe("exported libraries", () => {
  it("of version 1 open whole, and survive another export", () => {
    const library = readBackup(BACKUP_1, "old.json");
    expect(library.listings[0]).toMatchObject({ text: "10 CLS", original: { file: "hi.p" } });
    expect(library.files.get(library.listings[0].original.sha256)).toEqual(Uint8Array.of(0, 255));
    expect(library.articles[0].bytes).toEqual(Uint8Array.of(65));
    expect(readBackup(writeBackup(library).text, "new.json")).toEqual(library);
  });

  it("leave Atari's own ROMs behind, and say so", () => {
    const roms = ["zx81", "atari-basic-c"].map((name) => ({ name, bytes: new Uint8Array(1) }));
    const { text, leftOut } = writeBackup({ listings: [], articles: [], exhibits: [], roms, files: new Map() });
    expect([readBackup(text, "x").roms.map(({ name }) => name), leftOut]).toEqual([["zx81"], ["atari-basic-c"]]);
  });

  it.each([
    [BACKUP_1.slice(0, 80), /cut short/],
    [BACKUP_1.replace('"version":1', '"version":3'), /version 3/],
    [BACKUP_1.replace("zx81", "c64"), /listings\.0\.machine/],
  ])("are refused whole when damaged", (text, cause) => {
    expect(() => readBackup(text, "old.json")).toThrow(cause);
  });
});
