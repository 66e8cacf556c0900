import { readFileSync } from "node:fs";
import { join } from "node:path";
import { decode } from "fast-png";
import { describe, expect, it } from "vitest";
import { scratchFolder, typein } from "../support/cli.ts";
import { playGif } from "../support/gif.ts";
import { DOUBLERS } from "../support/listings.ts";
import { describeWithShared, sharedPath } from "../support/requirements.ts";
import { countWaves } from "../support/sound.ts";

function run(listing, ...parameters) {
  const folder = scratchFolder({ "a.bas": listing, "steps.txt": 'wait input\ntype "4\\n"\nwait stopped\n' });
  return { folder, ...typein(folder, ["run", "a.bas", ...parameters]) };
}

describe("run", () => {
  it("prints exactly the fields of the interface", () => {
    const { status, stdout } = run('10 BRIGHT 0: DIM c(2): LET c(2)=5: LPRINT "paper": PRINT "glass"\n', "--json");
    expect(status).toBe(0);
    expect(JSON.parse(stdout)).toEqual({
      machine: "spectrum48",
      firmware: ["spectrum-48"],
      pace: "firmware",
      errata: [],
      seconds: expect.any(Number),
      state: "stopped",
      line: 10,
      report: "0 OK, 10:5",
      hang: null,
      screen: expect.arrayContaining(["glass"]),
      printer: "paper\n",
      variables: { "c()": [0, 5] },
    });
  });

  it("records a GIF, also of a run whose step fails", () => {
    const steps = 'wait 1s; expect text "absent"';
    const { folder, status } = run("10 BRIGHT 0: BORDER INT (RND*8): GO TO 10\n", "--do", steps, "--record", "a.gif");
    const { frames, seconds } = playGif(readFileSync(join(folder, "a.gif")));
    expect([status, seconds, frames.length > 40]).toEqual([1, 1, true]);
  });

  it.each([
    [["--record", "a.mp4"], "writes only GIF"],
    [["--record", "a.gif", "--screenshot", "a.gif"], "would both be written"],
  ])("refuses %j", (parameters, message) => {
    expect(run(DOUBLERS.spectrum48, ...parameters)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining(message),
    });
  });

  it("ends at a prompt, or at the cap, when it has no steps", () => {
    expect(JSON.parse(run(DOUBLERS.spectrum48, "--json").stdout).state).toBe("input");
    const { state, seconds } = JSON.parse(run("10 BRIGHT 0: GO TO 10\n", "--json", "--seconds", "3").stdout);
    expect([state, Math.round(seconds)]).toEqual(["running", 3]);
  });

  it("exits 1 on a BASIC error or a failed step, and still shows the screen", () => {
    expect(run("10 BRIGHT 0: PRINT 1/0\n")).toMatchObject({
      status: 1,
      stdout: expect.stringMatching(/6 Number too big/),
    });
    expect(run(DOUBLERS.spectrum48, "--do", 'wait input; expect text "no"')).toMatchObject({
      status: 1,
      stdout: expect.stringMatching(/Number/),
      stderr: expect.stringMatching(/--do:1:13: expect text "no": the screen does not show "no"/),
    });
  });

  it("adds what check knows about the line that failed", () => {
    expect(run("10 BRIGHT 0: PRINT score\n").stderr).toMatch(
      /a\.bas:1:20: warning: line 10: score is read but never set/,
    );
  });

  it("exits 2 on a mistake in a script file, giving its line", () => {
    expect(run(DOUBLERS.spectrum48, "--script", "steps.txt")).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/steps\.txt:3:6: /),
    });
  });

  it("reads a script from standard input, but not a listing as well", () => {
    const folder = scratchFolder({ "a.bas": DOUBLERS.spectrum48 });
    const input = 'type "4\\n"; wait stop';
    expect(typein(folder, ["run", "a.bas", "--script", "-"], { input }).stdout).toContain("TWICE 8");
    const twice = typein(folder, ["run", "-", "--script", "-"], { input: DOUBLERS.spectrum48 });
    expect(twice).toMatchObject({ status: 2, stderr: expect.stringContaining("named twice") });
  });

  it("stops reading an input that is over the limit", () => {
    const { status, stderr } = typein(scratchFolder(), ["run", "-"], { input: " ".repeat(33 << 20) });
    expect([status, stderr]).toEqual([2, "typein: stdin: is over the limit of 32 MB\n"]);
  });

  it.each([
    ["-", "standard output"],
    [".", "is a folder"],
  ])("refuses a screenshot to %s before it runs", (path, cause) => {
    const refusal = { status: 2, stdout: "", stderr: expect.stringContaining(cause) };
    expect(run(DOUBLERS.spectrum48, "--screenshot", path)).toMatchObject(refusal);
  });

  it("saves the picture and the sound", () => {
    const { folder } = run("10 BORDER 2: BEEP 1,0\n", "--screenshot", "a.png", "--audio", "a.wav");
    const [red, green, blue] = decode(readFileSync(join(folder, "a.png"))).data;
    expect([red > 150, green, blue]).toEqual([true, 0, 0]);
    const wav = readFileSync(join(folder, "a.wav"));
    const samples = Array.from({ length: 22_050 }, (_, index) => wav.readInt16LE(44 + 2 * (11_025 + index)));
    const cycles = countWaves(samples);
    expect(Math.abs(cycles * 2 - 261.6)).toBeLessThan(4);
  });

  it("labels a reconstruction as one", () => {
    expect(typein(scratchFolder(), ["run", "towers"])).toMatchObject({
      status: 0,
      stderr: expect.stringMatching(/reconstruction/),
    });
  });
});

describeWithShared("run on the articles", () => {
  const article = (name) => sharedPath("articles", `${name}.txt`);

  it("plays Tenliner Othello to its end", () => {
    const steps = 'wait input; type "1\\n"; repeat until stop { wait input; type "0\\n" }';
    const end = JSON.parse(
      typein(scratchFolder(), ["run", article("tenliner-othello"), "--json", "--do", steps]).stdout,
    );
    expect(end).toMatchObject({ state: "stopped", report: "0 OK, 10:3", errata: [{ kind: "conjecture" }] });
    expect(end.screen.join("\n")).toContain("BLUE 19x44 RED");
    expect(end.seconds).toBeGreaterThan(835);
    expect(end.seconds).toBeLessThan(880);
  });

  it("recognises Lines of Action, and cannot run it without its errata", () => {
    const folder = scratchFolder();
    expect(typein(folder, ["run", article("lines-of-action")])).toMatchObject({
      status: 0,
      stderr: expect.stringMatching(/errata/),
      stdout: expect.stringMatching(/INSTRUCTIONS/),
    });
    expect(typein(folder, ["run", article("lines-of-action"), "--no-errata"])).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/lines-of-action\.txt:\d+:\d+: error: line 7: /),
    });
  });

  it("takes an exhibit's original from a library", () => {
    const { stdout } = typein(scratchFolder(), ["run", "tenliner-othello", "--library", sharedPath("articles")]);
    expect(stdout).toContain("Players (1-2)?");
  });

  it("names the exhibit of an article that prints no listing", () => {
    expect(typein(scratchFolder(), ["run", article("towers")])).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/typein run towers/),
    });
  });
});
