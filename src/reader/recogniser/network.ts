import type { Tensor4D } from "@tensorflow/tfjs-core";
import { TypeinError } from "../../errors.ts";
import type { Grey, LoadAsset } from "../page.ts";
import { FRAME_WIDTH, type Frames } from "./frames.ts";
import { add, fused, startBackend, tensor1d, tensor4d, tidy } from "./tensorflow.ts";
import { parseWeights, type Weights } from "./weights.ts";

type Network = (strip: Grey) => Frames;

export interface Networks {
  anyFace: Network;
  /** Much surer of the machines' own faces, but takes any print for one of them. */
  machineFace: Network;
}

export async function loadNetworks(load: LoadAsset): Promise<Networks> {
  const names = ["tfjs-backend-wasm-simd.wasm", "recogniser.bin", "machine-faces.bin"];
  const [binary, anyFace, machineFace] = await Promise.all(names.map((name) => load(name)));
  await requireWebAssembly(binary);
  await startBackend(binary);
  return { anyFace: networkOf(parseWeights(anyFace)), machineFace: whenWanted(machineFace) };
}

/** Most pages are in no machine's face, and never need that network. */
function whenWanted(weights: Uint8Array): Network {
  let network: Network | undefined;
  return (strip) => {
    network ??= networkOf(parseWeights(weights));
    return network(strip);
  };
}

function networkOf({ alphabet, machines, layers }: Weights): Network {
  const steps = layers.map(({ shape, filter, bias, stride, padding: [down, across], dilation, role }) => {
    const settings = {
      filter: tensor4d(filter, shape),
      bias: tensor1d(bias),
      strides: stride,
      dilations: [1, dilation] as [number, number],
      pad: [0, down, across, 0].map((size) => [size, size]) as Parameters<typeof fused.conv2d>[0]["pad"],
      activation: role === "last" ? ("linear" as const) : ("relu" as const),
    };
    return (x: Tensor4D): Tensor4D => {
      const y = fused.conv2d({ x, ...settings });
      return role === "residual" ? add(x, y) : y;
    };
  });
  return (strip) => {
    const count = Math.max(1, Math.ceil(strip.width / FRAME_WIDTH));
    const width = count * FRAME_WIDTH;
    const last = tidy(() =>
      steps.reduce((x, step) => step(x), tensor4d(inkOf(strip, width), [1, strip.height, width, 1])),
    );
    const outputs = last.dataSync<"float32">();
    last.dispose();
    return { alphabet, machines, count, outputs };
  };
}

/** The library would hang rather than say so. */
async function requireWebAssembly(binary: Uint8Array): Promise<void> {
  try {
    await WebAssembly.compile(binary.slice());
  } catch (cause) {
    const remedy = "A site must add script-src 'self' 'wasm-unsafe-eval' to its content security policy.";
    throw new TypeinError("usage", `Reading a picture needs WebAssembly with SIMD, which is refused here. ${remedy}`, {
      cause,
    });
  }
}

/** From 0 for paper to 1 for ink, made up to `width` with paper. */
function inkOf(strip: Grey, width: number): Float32Array {
  const ink = new Float32Array(strip.height * width);
  for (let y = 0; y < strip.height; y++) {
    for (let x = 0; x < strip.width; x++) ink[y * width + x] = 1 - strip.pixels[y * strip.width + x] / 255;
  }
  return ink;
}
