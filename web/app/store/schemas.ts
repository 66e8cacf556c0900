/** What exports and share links have in common. */
import { toUint8Array } from "js-base64";
import * as z from "zod/mini";
import type { PackedMedium } from "../../player/protocol.ts";

// Zod would otherwise try `new Function`, which a strict content security policy reports.
z.config({ jitless: true });

export const bytes = z.pipe(z.base64url(), z.transform(toUint8Array));

export function mediumOf<Content>(content: z.ZodMiniType<Content>): z.ZodMiniType<PackedMedium<Content>> {
  return z.object({
    family: z.string(),
    image: z.optional(z.object({ format: z.string(), bytes: content })),
    files: z.array(z.object({ name: z.string(), content: z.optional(content) })),
    chosen: z.int().check(z.minimum(0)),
    saved: z.array(z.string()),
  });
}
