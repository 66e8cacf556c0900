import { expect, it } from "vitest";
import { findPitches } from "../../src/reader/layout/pitch.ts";
import { runOf } from "../../src/reader/layout/runs.ts";

const [WIDTH, HEIGHT, PITCH, CELLS] = [500, 200, 13, 24];

/** Rows of solid letters, with ink of these depths after the even ones and the odd. */
function pitchesOf(joins: [number, number][], heights: number[] = []) {
  const pixels = new Uint8Array(WIDTH * HEIGHT);
  const runs = joins.map((depths, row) => {
    const top = 10 + row * 32;
    const letters = Array.from({ length: CELLS }, (_, at) => {
      const left = 20 + at * PITCH;
      for (let y = top; y < top + 17; y++) {
        pixels.fill(200, y * WIDTH + left, y * WIDTH + left + 9);
        pixels.fill(depths[at % 2], y * WIDTH + left + 9, y * WIDTH + left + PITCH);
      }
      return { left, top, right: left + 9, bottom: top + 17, area: 153, depth: 200 };
    });
    return { ...runOf(letters), height: heights[row] ?? 17 };
  });
  const { fixed } = findPitches(runs, { width: WIDTH, height: HEIGHT, pixels, isLight: false });
  return fixed.map(({ pitch }) => Math.round(pitch));
}

it("gives no row twice its neighbours' pitch where its letters touch in pairs", () => {
  const joins = [...Array(3).fill([140, 0]), ...Array(3).fill([80, 80])];
  expect(pitchesOf(joins)).toEqual(Array(6).fill(PITCH));
});

it("gives a row that seems too tall for its pitch that of the rows around", () => {
  expect(pitchesOf(Array(6).fill([0, 0]), [22, 22, 30, 22, 22, 22])).toEqual(Array(6).fill(PITCH));
});
