import { expect, it } from "vitest";
import { openSource } from "../../src/intake/open-source.ts";

const open = (...rows: string[]) => openSource(new TextEncoder().encode(rows.join("\n")), { file: "a.bas" });

it("builds a source with labels as it would the numbered listing", async () => {
  const source = await open("@top:", "  beep 1,\\", "    2", "  goto @top");
  expect(source.program?.bytes).toEqual((await open("10 BEEP 1,2", "12 GO TO 10")).program?.bytes);
  expect(source.notes.join()).toContain("labels");
});

it.each([
  ["spectrum48", ["Check 0123ABCD", "Auto 20", ""]],
  ["zx81", ["#!basic-start=20"]],
])("takes the %s and the start from a tool's headers", async (machine, headers) => {
  const source = await open(...headers, "10 STOP", "20 PRINT 1");
  expect([source.machine.name, source.program?.autoStart]).toEqual([machine, 20]);
});
