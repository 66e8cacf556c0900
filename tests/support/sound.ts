/** How often the sound rises through `level`: once a wave. */
export const countWaves = (samples: Float32Array | number[], level = 0) =>
  samples.filter((sample, at) => sample > level && samples[at - 1] <= level).length;
