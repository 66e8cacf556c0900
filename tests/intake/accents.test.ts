import { expect, it } from "vitest";
import { openSource } from "../../src/intake/open-source.ts";

it.each(["", "# machine: cpc6128\n"])(
  "reads an accent stored apart from its letter as one with it, after %j",
  async (header) => {
    const bytesOf = async (word) =>
      (await openSource(new TextEncoder().encode(`${header}10 MODE 1:PRINT "${word}"\n`), { file: "test" })).program
        .bytes;
    expect(await bytesOf("café".normalize("NFD"))).toEqual(await bytesOf("café"));
  },
);
