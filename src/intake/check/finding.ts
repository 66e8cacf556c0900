import type { Severity } from "../../../tokenizers/dialect.ts";
import type { Use } from "../program-facts.ts";

export interface Finding extends Use {
  severity: Severity;
  code: string;
  message: string;
}
