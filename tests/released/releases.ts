import { cpSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { scratchFolder } from "../support/cli.ts";

/** Fields that hold sentences for people, whose wording is no promise. */
const SENTENCES = new Set(["message", "evidence", "description", "reason"]);

export const RELEASES = readdirSync(import.meta.dirname, { withFileTypes: true })
  .filter((entry) => entry.isDirectory())
  .map(({ name }) => {
    const folder = join(import.meta.dirname, name);
    const bytes = (path) => readFileSync(join(folder, path));
    const copy = () => {
      const scratch = scratchFolder();
      cpSync(folder, scratch, { recursive: true });
      return scratch;
    };
    return { name, bytes, copy, json: (path) => JSON.parse(`${bytes(path)}`) };
  });

/** For `toMatchObject`, which lets an object gain fields. */
export function asPromised(released) {
  return JSON.parse(JSON.stringify(released), (key, value) =>
    SENTENCES.has(key) && typeof value === "string" ? expect.any(String) : value,
  );
}
