/** The sample disk that carries Turbo-BASIC XL. */
import { atr } from "../../../src/media/atari/atr.ts";
import { sharedBytes, sharedPath } from "../../support/requirements.ts";

export const LANDER = sharedPath("samples/atari/turbo-basic/lander.atr");
export const landerDisk = () => sharedBytes("samples/atari/turbo-basic/lander.atr");
export const fileOfLander = (name: string) => atr.read(landerDisk()).entries.find((file) => file.name === name).content;
