/** Lets Node import the source itself. Vitest's loader reaches each import through a getter, which halves an emulator's speed. */
import { readFile } from "node:fs/promises";
import { register } from "node:module";
import { isMainThread } from "node:worker_threads";

// Node loads this file again on a thread of its own, for the hook.
if (isMainThread) register(import.meta.url);

export async function load(url, context, next) {
  if (!url.endsWith(".ts")) return next(url, context);
  const { transformSync } = await import("rolldown/utils");
  const { code, map, errors } = transformSync(url, await readFile(new URL(url), "utf8"), { sourcemap: true });
  if (errors.length > 0) throw errors[0];
  const source = `${code}\n//# sourceMappingURL=data:application/json;base64,${Buffer.from(JSON.stringify(map)).toString("base64")}`;
  return { format: "module", source, shortCircuit: true };
}
