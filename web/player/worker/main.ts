import { expose, type ProxyMarked, proxy } from "comlink";
import type { PageFile } from "../../../src/reader/page.ts";
import type { FirmwareSource } from "../../../src/session/session.ts";
import { keepFailureDetails } from "../failures.ts";
import type { Desk } from "./desk.ts";
import { Engine } from "./engine.ts";
import type { PageReader } from "./page-reader.ts";

const services = {
  engine: (roms: FirmwareSource, events: MessagePort): Engine & ProxyMarked => proxy(new Engine(roms, events)),
  desk: async (roms: FirmwareSource): Promise<Desk & ProxyMarked> => proxy(new (await import("./desk.ts")).Desk(roms)),
  pageReader: async (files: readonly PageFile[], site: string): Promise<PageReader & ProxyMarked> =>
    proxy(new (await import("./page-reader.ts")).PageReader(files, site)),
};

export type WorkerServices = typeof services;

keepFailureDetails();
expose(services);
new PerformanceObserver((list) => postMessage({ fetched: list.getEntries().map(({ name }) => name) })).observe({
  type: "resource",
});
