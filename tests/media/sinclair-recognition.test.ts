import { readdirSync } from "node:fs";
import { expect, it } from "vitest";
import { SPECTRUM_FORMATS } from "../../src/media/spectrum/formats.ts";
import { ZX81_FORMATS } from "../../src/media/zx81/formats.ts";
import { describeWithShared, sharedBytes, sharedPath } from "../support/requirements.ts";

function claims(bytes: Uint8Array) {
  return Object.entries({ spectrum: SPECTRUM_FORMATS, zx81: ZX81_FORMATS }).flatMap(([family, formats]) =>
    formats.filter((format) => (format.recognise?.(bytes) ?? "no") !== "no").map(({ name }) => `${family} ${name}`),
  );
}

it.each([10, 49_179, 49_182])("takes no text of %i bytes for a Sinclair image", (size) => {
  for (const encoding of ["utf8", "utf16le", "latin1"] as const) {
    const whole = encoding === "utf16le" ? size & ~1 : size;
    expect(claims(Buffer.alloc(whole, '10 PRINT "£5 víív"\n', encoding))).toEqual([]);
  }
});

describeWithShared("recognising Sinclair images by content", () => {
  it("claims each for its own format alone, and no other file of the corpus", () => {
    const paths = readdirSync(sharedPath("corpus"), { recursive: true, encoding: "utf8" });
    const files = paths.filter((path) => /\.\w+$/.test(path));
    expect(files.length).toBeGreaterThan(400);
    const wrong = files.flatMap((path) => {
      // One "snapshot" is assembler source with the same extension.
      const image = !path.endsWith("baggers.z80") && /^(spectrum|zx81).(?:tape|snapshot).*\.(\w+)$/.exec(path);
      const found = claims(sharedBytes("corpus", path)).join();
      return found === (image ? `${image[1]} ${image[2]}` : "") ? [] : [`${path}: ${found}`];
    });
    expect(wrong).toEqual([]);
  });
});
