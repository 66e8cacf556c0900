import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Video } from "../../../src/machines/definition.ts";
import type { JoystickKeys } from "../../player/host-keys.ts";
import type { RunOptions } from "../../player/protocol.ts";
import { player, restart, runningMachine, runOptions } from "../machine.ts";

const JOYSTICK_KEY_MODES: readonly JoystickKeys[] = ["automatic", "always", "never"];

function Switch({ label, isOn, set }: { label: string; isOn: boolean; set(isOn: boolean): void }): JSX.Element {
  return (
    <label>
      <input type="checkbox" checked={isOn} onChange={(event) => set(event.currentTarget.checked)} /> {label}
    </label>
  );
}

interface ChoiceProps {
  label: string;
  values: readonly (string | number)[];
  value?: string | number;
  set(value: string): void;
}

function Choice({ label, values, value = values[0], set }: ChoiceProps): JSX.Element | null {
  if (values.length < 2) return null;
  return (
    <label>
      {label}{" "}
      <select class="capitals" value={value} onChange={(event) => set(event.currentTarget.value)}>
        {values.map((option) => (
          <option key={option} value={option}>
            {option}
          </option>
        ))}
      </select>
    </label>
  );
}

function change(options: RunOptions): void {
  runOptions.value = { ...runOptions.value, ...options };
  restart();
}

function InputSettings({ ports }: { ports: number }): JSX.Element {
  const [, redraw] = useState({});
  const setting =
    <Value,>(apply: (value: Value) => unknown) =>
    (value: Value): void => {
      player.releaseAll();
      apply(value);
      redraw({});
    };
  return (
    <fieldset>
      <legend>Controls</legend>
      <Switch
        label="Keys by position, for games, instead of by character"
        isOn={player.keysByPosition}
        set={setting((keysByPosition) => Object.assign(player, { keysByPosition }))}
      />
      {ports > 0 && (
        <>
          <Choice
            label="Joystick keys"
            values={JOYSTICK_KEY_MODES}
            value={player.joystickKeys}
            set={setting((joystickKeys) => Object.assign(player, { joystickKeys }))}
          />
          <p class="aside">
            Joystick 1 is the arrows and Space{ports > 1 && ", and joystick 2 is W, A, S, D and F"}. Gamepads work too.
          </p>
        </>
      )}
      {ports > 1 && (
        <Switch
          label="Swap the two joysticks"
          isOn={player.joysticks.isSwapped}
          set={setting((isSwapped) => Object.assign(player.joysticks, { isSwapped }))}
        />
      )}
    </fieldset>
  );
}

export function SettingsPanel(): JSX.Element {
  const machine = runningMachine.value;
  const { boot = false, realTape = false, artifacts = false, pace = "period", video, ramKb } = runOptions.value;
  return (
    <div class="readouts">
      <InputSettings ports={machine?.joystickPorts ?? 0} />
      <fieldset>
        <legend>Machine (a change restarts it)</legend>
        <Switch label="Load from tape at real speed" isOn={realTape} set={(isOn) => change({ realTape: isOn })} />
        {(machine?.bootOf || boot) && (
          <Switch
            label="Boot the disk or tape, even if it holds BASIC"
            isOn={boot}
            set={(isOn) => change({ boot: isOn })}
          />
        )}
        {machine?.hasPaces && (
          <Switch
            label="Run at about the original BASIC's pace"
            isOn={pace === "period"}
            set={(isOn) => change({ pace: isOn ? "period" : "firmware" })}
          />
        )}
        {machine?.hasArtifacts && (
          <Switch label="NTSC artifact colours" isOn={artifacts} set={(isOn) => change({ artifacts: isOn })} />
        )}
        <Choice
          label="Television"
          values={machine?.videos ?? []}
          value={video}
          set={(it) => change({ video: it as Video })}
        />
        <Choice
          label="RAM in KB"
          values={machine?.ramSizesKb ?? []}
          value={ramKb}
          set={(it) => change({ ramKb: Number(it) })}
        />
        {!machine && (video ?? ramKb) !== undefined && (
          <button type="button" onClick={() => change({ ramKb: undefined, video: undefined })}>
            Go back to the standard machine
          </button>
        )}
      </fieldset>
    </div>
  );
}
