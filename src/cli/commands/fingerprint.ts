import { TypeinError } from "../../errors.ts";
import { fileFingerprint, fingerprintsOf } from "../../exhibits/fingerprint.ts";
import { documentText } from "../../intake/document/article-text.ts";
import { pictureFormat } from "../../reader/formats.ts";
import { print } from "../messages.ts";
import { readNamed } from "../read-named.ts";

export async function fingerprint(file: string): Promise<void> {
  const bytes = await readNamed(file);
  const fingerprints = pictureFormat(bytes)
    ? [fileFingerprint(bytes)]
    : fingerprintsOf(await documentText(bytes, file));
  if (fingerprints.length === 0) throw new TypeinError("input", `${file}: holds no text`);
  print(["fingerprints:", ...fingerprints.map((entry) => `  - ${entry}`)].join("\n"));
}
