/** The file that `training/network.py` writes. Its format is in docs/training.md. */

type Pair = [down: number, across: number];

interface LayerHeader {
  shape: [height: number, width: number, inputs: number, outputs: number];
  stride: Pair;
  padding: Pair;
  dilation: number;
  role: "plain" | "residual" | "last";
}

export interface Layer extends LayerHeader {
  filter: Float32Array;
  bias: Float32Array;
}

/** A machine whose own face the network knows, and what that face has. */
export interface MachineFace {
  name: string;
  characters: string;
}

export interface Weights {
  alphabet: string[];
  machines: MachineFace[];
  layers: Layer[];
}

export function parseWeights(bytes: Uint8Array): Weights {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  let at = 4 + view.getUint32(0, true);
  const header: { alphabet: string; machines: MachineFace[]; layers: LayerHeader[] } = JSON.parse(
    new TextDecoder().decode(bytes.subarray(4, at)),
  );
  const floats = (length: number): Float32Array => {
    const start = at;
    at += 4 * length;
    return Float32Array.from({ length }, (_, index) => view.getFloat32(start + 4 * index, true));
  };
  const layers = header.layers.map((layer) => {
    const outputs = layer.shape[3];
    const [scale, bias] = [floats(outputs), floats(outputs)];
    const filter = new Float32Array(layer.shape.reduce((size, side) => size * side));
    for (let index = 0; index < filter.length; index++) filter[index] = view.getInt8(at++) * scale[index % outputs];
    return { ...layer, filter, bias };
  });
  return { alphabet: [...header.alphabet], machines: header.machines, layers };
}
