import type { Format } from "../format.ts";
import { atr } from "./atr.ts";
import { bas } from "./bas.ts";
import { cas } from "./cas.ts";

export const ATARI_FORMATS: readonly Format[] = [bas, cas, atr];
