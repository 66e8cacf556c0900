import { TypeinError } from "../../errors.ts";
import { fingerprintsOf } from "../../exhibits/fingerprint.ts";
import { documentText } from "../../intake/document-text.ts";
import { readBytes } from "../../node/files.ts";
import { print } from "../messages.ts";

export function fingerprint(file: string): void {
  const fingerprints = fingerprintsOf(documentText(readBytes(file), file));
  if (fingerprints.length === 0) throw new TypeinError("input", `${file}: holds no text`);
  print(["fingerprints:", ...fingerprints.map((entry) => `  - ${entry}`)].join("\n"));
}
