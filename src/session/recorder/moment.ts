import type { Pace } from "../../machines/definition.ts";
import type { BasicValue, Picture, TextLayout } from "../../machines/machine.ts";
import type { Session } from "../session.ts";

/** A point in a recorded run: the script that leads to it, and all that can be pointed at there. */
export interface Moment {
  setup: string;
  pace: Pace;
  screen: string[];
  layout: TextLayout;
  picture: Picture;
  variables: Record<string, BasicValue>;
  firstSubscript: number;
}

export function momentOf(session: Session, setup: string): Moment {
  const { probe } = session.machine;
  return {
    setup,
    pace: session.pace,
    screen: probe.screenText(),
    layout: probe.textLayout(),
    picture: session.picture(),
    variables: probe.variables(),
    firstSubscript: session.source.machine.dialect.firstSubscript ?? 0,
  };
}
