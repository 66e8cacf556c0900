import { expect, it } from "vitest";
import { locomotiveBasic11 } from "../../../tokenizers/locomotive/dialect.ts";

it("stores ELSE after a hidden colon and k after two zeros, and lists neither", () => {
  const { program } = locomotiveBasic11.tokenize(["10 if k then k=1 else k=2"]);
  expect(Buffer.from(program.bytes).toString("hex")).toMatch(/0d0000eb.*0197200d0000eb/);
  expect(locomotiveBasic11.list(program).lines.at(-1)).toBe("10 IF k THEN k=1 ELSE k=2");
});
