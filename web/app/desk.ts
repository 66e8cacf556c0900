import { proxy, type Remote } from "comlink";
import type { FirmwareSource } from "../../src/session/session.ts";
import type { Desk } from "../player/worker/desk.ts";
import { startWorker } from "../player/workers.ts";
import { SITE } from "./exhibits.ts";
import { roms } from "./roms.tsx";

export function startDesk(supply: FirmwareSource): { desk: Promise<Remote<Desk>>; terminate(): void } {
  const { services, failed, terminate } = startWorker(SITE);
  return { desk: Promise.race([services.desk(proxy(supply)), failed]), terminate };
}

let shared: Promise<Remote<Desk>> | undefined;

export async function atDesk<Result>(request: (desk: Remote<Desk>) => Promise<Result>): Promise<Result> {
  shared ??= startDesk(roms).desk;
  return request(await shared);
}
