/** Runs every `NAME.generator.ts` and writes its default export's text beside it as `NAME.generated.ts`. */
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const root = join(import.meta.dirname, "..");
const generators = readdirSync(join(root, "src"), { recursive: true, encoding: "utf8" })
  .filter((name) => name.endsWith(".generator.ts"))
  .map((name) => join(root, "src", name));

for (const generator of generators) {
  const { default: generate }: { default: () => string | Promise<string> } = await import(
    pathToFileURL(generator).href
  );
  const target = generator.replace(/\.generator\.ts$/, ".generated.ts");
  const text = await generate();
  if (!existsSync(target) || readFileSync(target, "utf8") !== text) writeFileSync(target, text);
}
