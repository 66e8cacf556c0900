import { expect, it } from "vitest";
import { play, sessionOf } from "../support/sessions.ts";
import { WORKLOADS } from "./workloads.ts";

it.each(WORKLOADS)("the $task program keeps $machine busy, and counts its rounds", async (workload) => {
  const session = await sessionOf(workload.listing, { machine: workload.machine });
  const { state, variables } = play(session, "wait var N = 3; wait line 10");
  expect([state, variables.N, session.machine.peek(workload.counter)]).toEqual(["running", 3, 3]);
});
