import type { Use } from "../program-facts.ts";

export interface Finding extends Use {
  severity: "warning" | "note";
  code: string;
  message: string;
}
