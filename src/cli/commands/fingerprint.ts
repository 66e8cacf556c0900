import { TypeinError } from "../../errors.ts";
import { fingerprintsOf } from "../../exhibits/fingerprint.ts";
import { documentText } from "../../intake/document/article-text.ts";
import { print } from "../messages.ts";
import { readNamed } from "../read-named.ts";

export async function fingerprint(file: string): Promise<void> {
  const fingerprints = fingerprintsOf(await documentText(await readNamed(file), file));
  if (fingerprints.length === 0) throw new TypeinError("input", `${file}: holds no text`);
  print(["fingerprints:", ...fingerprints.map((entry) => `  - ${entry}`)].join("\n"));
}
