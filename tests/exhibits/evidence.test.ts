import { describe, expect, it } from "vitest";
import { colourInWords } from "../../src/verify/colour-names.ts";
import { reportPage } from "../../src/verify/report.ts";
import { verifyClaim } from "../../src/verify/verdicts.ts";
import { exhibitWithProbe } from "../support/exhibits.ts";
import { testRoms } from "../support/sessions.ts";

const ADDER = `10 LET t=0: LET n=0
20 INPUT a: LET t=t+a: LET n=n+1
30 CLS : PRINT "TOTAL ";t
40 IF a<>0 THEN GO TO 20
50 BORDER 2: PRINT 1/(t-9)`;
const ADD = 'define add x { wait input; type remembered x "\\n" }\n';

async function verified(scripts, listing = ADDER) {
  const { exhibit, claim } = exhibitWithProbe("spectrum48", { listing, ...scripts });
  return { exhibit, ...(await verifyClaim(exhibit, claim, { roms: testRoms, takePictures: true })) };
}

describe("evidence in plain words", () => {
  it.each([
    [
      "wait input",
      "expect var t = 0; expect var n < 1",
      "The variable t was 0 and n was 0 (less than 1), at the first prompt.",
    ],
    [
      'wait input; type "2\\n3\\n"; wait input',
      'expect text "TOTAL"; expect text "5"',
      'The screen showed "TOTAL" and "5" after "2" and "3" were typed.',
    ],
    [
      'wait input; type "69"; key SHIFT+0; type "0\\n"; wait input',
      'expect text "TOTAL 60"',
      'The screen showed "TOTAL 60" after "69" was typed, SHIFT+0 was pressed and "0" was typed.',
    ],
    [
      `${ADD}repeat 5 { add 2 }; add 4; wait input`,
      'expect text "TOTAL 14"',
      'The screen showed "TOTAL 14" after add 6 (4).',
    ],
    [
      'wait input; type "2\\n"; wait input',
      'expect text "TOTAL 3"',
      'The screen did not show "TOTAL 3" (the nearest row read "TOTAL 2") after "2" was typed.',
    ],
    [
      "wait input",
      'expect no text "TOTAL"; expect var t >= 1',
      "The variable t was 0 (less than 1) at the first prompt.",
    ],
    ["wait input", "expect var total = 0", "The variable total did not exist at the first prompt."],
    [
      "wait input",
      "wait line 50 within 1s",
      "The program did not reach line 50 even after a wait of 1 second. The program was waiting for input at line 20.",
    ],
    [
      'wait input; type "9\\n0\\n"; wait stop',
      "expect pixel 0 0 = 0x0000d7",
      'The pixel at 0,0 was red #d70000 (not blue #0000d7) after "9" and "0" were typed. The program had failed at line 50 with "6 Number too big, 50:2".',
    ],
    [
      'wait input; expect text "HELLO"',
      "expect var t = 0",
      'The run never came to the point at issue. The screen did not show "HELLO" at the first prompt.',
    ],
    [
      'wait input; type "9\\n0\\n"',
      "wait input within 1s",
      'The program did not ask for input after "9" and "0" were typed. The program had failed at line 50 with "6 Number too big, 50:2".',
    ],
  ])("after %j, tells of %j", async (setup, test, sentence) => {
    expect((await verified({ setup, test })).evidence).toBe(sentence);
  });

  it("adds what happened instead, without saying anything twice", async () => {
    const scripts = { setup: 'wait input; type "2\\n"; wait input', test: "expect var t = 3" };
    const failure = 'The variable t was 2 (not 3) after "2" was typed.';
    const told = async (instead) => (await verified({ ...scripts, instead })).evidence;
    expect(await told("expect var t = 2")).toBe(failure);
    expect(await told("expect var t = 2; expect var n = 1")).toBe(
      `${failure} The variable n was 1 after "2" was typed.`,
    );
    expect(await told("expect var n = 5")).toContain("Nor did it do what is on record. The variable n was 1 (not 5)");
  });

  it("stays short, however much a test checks", async () => {
    const test = `${ADD}repeat 12 { add 1; wait input; repeat 50 { expect var t > 0 } }`;
    const { evidence } = await verified({ test });
    expect(evidence).toMatch(/^The earlier checks held\..*t was 12 \(more than 0\) after add 12 \(1\), and 42 other/);
    expect(evidence.length).toBeLessThan(400);
  });

  it.each([
    [0xd7d700, "yellow"],
    [0x00d7d7, "cyan"],
    [0xd700d7, "magenta"],
    [0x008000, "green"],
    [0x808080, "grey"],
    [0xff8000, "orange"],
  ])("calls %i %s", (rgb, name) => {
    expect(colourInWords(rgb).split(" ")[0]).toBe(name);
  });
});

describe("the picture of a claim", () => {
  const listing = "10 BORDER 1: INPUT a\n20 BORDER 2: INPUT a";
  const [BLUE, RED] = [0x0000d7, 0xd70000];
  const borderOf = (picture) => picture?.palette[picture.pixels[0]];

  it("is of its last check, and not of what the test does afterwards", async () => {
    const { runs } = await verified({ setup: "wait input", test: 'expect line 10; type "1\\n"; wait 1s' }, listing);
    expect(borderOf(runs[0].picture)).toBe(BLUE);
  });

  it("is of its failure, with another of what happens instead, and the report has both before the script", async () => {
    const scripts = { setup: "wait input", test: "expect line 20", instead: 'type "1\\n"; wait input; expect line 20' };
    const { exhibit, ...result } = await verified(scripts, listing);
    expect([result.runs[0].picture, result.runs[0].sequel].map(borderOf)).toEqual([BLUE, RED]);
    const page = reportPage([{ exhibit, claims: [result] }]);
    expect(page.match(/<img/g)).toHaveLength(2);
    expect(page).toMatch(/was waiting for input at line 10.*20 BORDER 2.*<details>.*expect line 20/s);
  });
});
