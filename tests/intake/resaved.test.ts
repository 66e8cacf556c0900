import { describe, expect, it } from "vitest";
import { machineNamed } from "../../src/machines/registry.ts";
import { programOf } from "../support/machines.ts";
import { RESAVINGS } from "./resaved.ts";
import { errorsOf, open, SAMPLES } from "./samples.ts";

describe.each(Object.entries(SAMPLES))("a listing for the %s, saved again", (machine, lines) => {
  it.each(Object.entries(RESAVINGS))("with %s gives the same bytes", async (_, resave) => {
    const source = await open(resave(lines));
    expect(errorsOf(source)).toEqual([]);
    expect(source.machine.name).toBe(machine);
    expect(source.catalogue.filter((entry) => entry.isBasic)).toHaveLength(1);
    expect(source.program?.bytes).toEqual(programOf(machineNamed(machine), lines.join("\n")).bytes);
  });
});
