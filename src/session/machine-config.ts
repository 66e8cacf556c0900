import { TypeinError } from "../errors.ts";
import { type MachineConfig, type MachineDefinition, PACES } from "../machines/definition.ts";

export const LARGEST_SEED = 0xffffffff;

/** Fills in the machine's defaults, and refuses what it was never built with. */
export function configFor(definition: MachineDefinition, wanted: Partial<MachineConfig>): Required<MachineConfig> {
  const { name, videos, ramSizesKb } = definition;
  const { video = videos[0], ramKb = ramSizesKb[0], artifacts = false, pace = "firmware" } = wanted;
  if (!videos.includes(video)) {
    throw new TypeinError("usage", `${name} has no "${video}" model: its video is ${videos.join(" or ")}`);
  }
  if (!ramSizesKb.includes(ramKb)) {
    throw new TypeinError("usage", `${name} has no ${ramKb} KB model: its RAM is ${ramSizesKb.join(" or ")} KB`);
  }
  if (!PACES.includes(pace)) throw new TypeinError("usage", `the pace must be ${PACES.join(" or ")}`);
  return { video, ramKb, artifacts, pace };
}
