import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { LineTime } from "../../../src/session/debugger.ts";
import { breakpoints, player, setBreakpoints, status, toggleBreakpoint } from "../machine.ts";
import { useInternals } from "./use-polled.ts";
import { Variables } from "./variables.tsx";

const REWIND_STEP_SECONDS = 5;
const LINES_SHOWN = 12;

function TimeByLine({ times }: { times: readonly LineTime[] }): JSX.Element {
  const total = times.reduce((sum, { seconds }) => sum + seconds, 0);
  return (
    <table class="readout">
      <caption>Time by line</caption>
      <tbody>
        {times.slice(0, LINES_SHOWN).map(({ line, seconds, visits }) => (
          <tr key={line}>
            <th scope="row">{line}</th>
            <td>
              <meter aria-label={`Share of line ${line}`} max={total} value={seconds} />
            </td>
            <td>{seconds.toFixed(2)} s</td>
            <td>×{visits}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function Breakpoints(): JSX.Element {
  const [line, setLine] = useState("");
  const add = (event: Event): void => {
    event.preventDefault();
    setBreakpoints([...breakpoints.value, Number(line)]);
    setLine("");
  };
  return (
    <form class="row" onSubmit={add}>
      <label>
        Breakpoint at line{" "}
        <input
          type="number"
          min={0}
          max={65535}
          required
          value={line}
          onInput={(event) => setLine(event.currentTarget.value)}
        />
      </label>
      <button type="submit">Add</button>
      {breakpoints.value.map((set) => (
        <button
          key={set}
          type="button"
          class="chip"
          aria-label={`Remove the breakpoint at ${set}`}
          onClick={() => toggleBreakpoint(set)}
        >
          {set} ×
        </button>
      ))}
    </form>
  );
}

function Timeline(): JSX.Element {
  const { line = null, seconds = 0, rewind = { from: 0, to: 0 } } = status.value ?? {};
  const goTo = (time: number): void => player.tell((engine) => engine.rewindTo(time));
  return (
    <div class="row">
      <strong class="current-line">Line {line ?? "–"}</strong>
      <button type="button" onClick={() => player.tell((engine) => engine.resume(true))}>
        Step
      </button>
      <button type="button" onClick={() => goTo(seconds - REWIND_STEP_SECONDS)}>
        Rewind {REWIND_STEP_SECONDS} s
      </button>
      <input
        type="range"
        aria-label="Moment in the last minute"
        min={Math.floor(rewind.from)}
        max={Math.ceil(rewind.to)}
        step={1}
        value={Math.ceil(seconds)}
        onInput={(event) => goTo(event.currentTarget.valueAsNumber)}
      />
      <span class="clock">{seconds.toFixed(1)} s</span>
    </div>
  );
}

export function DebuggerPanel(): JSX.Element {
  const internals = useInternals();
  return (
    <>
      <Timeline />
      <Breakpoints />
      <div class="readouts">
        <Variables variables={internals?.variables ?? {}} />
        <TimeByLine times={internals?.timeByLine ?? []} />
      </div>
    </>
  );
}
