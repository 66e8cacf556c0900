import { expect, it } from "vitest";
import { describeStatus } from "../../src/session/script/conditions.ts";
import { describeStatus as describeInPage } from "../../web/player/describe-status.ts";
import { listingFor } from "../support/listings.ts";
import { play, sessionOf } from "../support/sessions.ts";

it("tells of a hang in the result, the command's message and the page's status", async () => {
  const session = await sessionOf(listingFor("spectrum48", "10 POKE 40000,243: POKE 40001,118: RANDOMIZE USR 40000"));
  expect(session.observe().hang).toBeNull();
  const message = "the Z80 has halted with interrupts off at address 40001";
  expect(play(session, "wait 1s")).toMatchObject({
    state: "running",
    hang: { cause: "halt", address: 40001, message },
  });
  expect(describeStatus(session)).toBe(`the program is running at line 10, but ${message}`);
  expect(describeInPage(session.machine.probe.status())).toBe(`Hung at line 10: ${message}`);
});
