import { readFileSync } from "node:fs";
import { build } from "../../../src/node/library.ts";
import { romPath } from "../../support/machines.ts";
import type { Stretch } from "../stretch.ts";
import type { Workload } from "../workloads.ts";

export type Mode = "headless" | "drawn";

/** Another emulator, which runs our workloads on our ROMs. */
export interface Peer {
  name: string;
  /** `undefined` where it is not installed. */
  path: string | undefined;
  machines: string[];
  /** How many times its speed we mean to reach. */
  targets: Record<Mode, number>;
  /** It has a second setting, with sound, to set against our drawn runs. */
  hasDrawnMode: boolean;
  run(workload: Workload, mode: Mode): Promise<Stretch>;
}

export function rom(name: string): Buffer {
  return readFileSync(romPath(name));
}

export function imageOf({ listing, machine }: Workload, format: string): Promise<Uint8Array> {
  return build(listing, { machine, format });
}
