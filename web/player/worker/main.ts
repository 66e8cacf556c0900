import { expose, type ProxyMarked, proxy } from "comlink";
import type { FirmwareSource } from "../../../src/session/session.ts";
import { keepFailureDetails } from "../failures.ts";
import type { Desk } from "./desk.ts";
import { Engine } from "./engine.ts";

const services = {
  engine: (roms: FirmwareSource, events: MessagePort): Engine & ProxyMarked => proxy(new Engine(roms, events)),
  desk: async (roms: FirmwareSource): Promise<Desk & ProxyMarked> => proxy(new (await import("./desk.ts")).Desk(roms)),
};

export type WorkerServices = typeof services;

keepFailureDetails();
expose(services);
