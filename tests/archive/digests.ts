import { createHash } from "node:crypto";
import { filesBelow } from "../support/cli.ts";

/** `toEqual` takes many seconds over the bytes of an archive's player and ROMs. */
export const digestsBelow = (folder: string) =>
  Object.fromEntries(
    Object.entries(filesBelow(folder)).map(([name, bytes]) => [name, createHash("sha256").update(bytes).digest("hex")]),
  );
