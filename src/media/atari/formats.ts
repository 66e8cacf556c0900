import type { Format } from "../format.ts";
import { atr } from "./atr.ts";
import { bas } from "./bas.ts";
import { cas } from "./cas.ts";
import { lst } from "./lst.ts";
import { dcm, xfd } from "./packed-disks.ts";
import { wav } from "./wav.ts";
import { xex } from "./xex.ts";

export const ATARI_FORMATS: readonly Format[] = [bas, lst, cas, atr, wav, xfd, dcm, xex];
