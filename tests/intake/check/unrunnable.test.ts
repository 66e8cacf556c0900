import { describe, expect, it } from "vitest";
import { checkSource } from "../../../src/intake/check/check-source.ts";
import { machineNamed } from "../../../src/machines/registry.ts";
import { buildImage, formatNamed } from "../../../src/session/build-image.ts";
import { open } from "../samples.ts";

async function errorsInImage(text: string, builtFor: string, format: string, machine = builtFor) {
  const source = await open(text, { machine: builtFor });
  const { bytes } = await buildImage(source, formatNamed(machineNamed(builtFor), format), undefined, {});
  return checkSource(await open(bytes, { machine })).filter(({ severity }) => severity === "error");
}

describe("check of an image", () => {
  it("refuses a line of Turbo-BASIC XL", async () => {
    // CLS is that BASIC's statement $60.
    expect(await errorsInImage("10 END\n20 {tokens:066016}", "atari800", "bas")).toMatchObject([
      { basicLine: 20, code: "cannot-run", message: expect.stringContaining("Turbo-BASIC XL") },
    ]);
  });

  it("refuses the 128's PLAY on a 48K Spectrum", async () => {
    expect(await errorsInImage("10 CLS\n20 {RAW A4226322}", "spectrum48", "tap")).toMatchObject([{ basicLine: 20 }]);
  });

  it("refuses the 6128's FILL on a 464, and passes it on a 6128", async () => {
    expect(await errorsInImage("10 FILL 1", "cpc6128", "cdt", "cpc464")).toMatchObject([{ basicLine: 10 }]);
    expect(await errorsInImage("10 FILL 1", "cpc6128", "cdt")).toEqual([]);
  });
});
