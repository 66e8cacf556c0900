import { describe, expect, it } from "vitest";
import { cpc464, cpc6128 } from "../../../src/machines/cpc/definition.ts";
import { mangledStatements, romJudge, STATEMENTS } from "./rom-judge.ts";

describe.each([cpc464, cpc6128])("the grammar against the ROM of the $name", (definition) => {
  it("warns of what the ROM refuses, and of nothing that it runs", async () => {
    const judge = await romJudge(definition);
    const counts = { ran: 0, refused: 0 };
    for (const statement of [...STATEMENTS, ...mangledStatements(1984, 120)]) {
      const report = judge(statement);
      const refused = /^(Syntax error|Operand missing|Type mismatch)/.test(report ?? "");
      if (report !== "" && !refused) continue;
      const { problems } = definition.dialect.parseLine(`10 ${statement}`);
      expect
        .soft(
          problems.some(({ severity }) => severity !== "note"),
          `${statement}: ${report}`,
        )
        .toBe(refused);
      counts[refused ? "refused" : "ran"]++;
    }
    expect(Math.min(counts.ran, counts.refused)).toBeGreaterThan(60);
  });
});
