import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { DebuggerPanel } from "./debugger-panel.tsx";
import { FilesPanel } from "./files-panel.tsx";
import { HardwarePanel } from "./hardware-panel.tsx";
import { KeyboardPanel } from "./keyboard-panel.tsx";
import { SettingsPanel } from "./settings-panel.tsx";

const PANELS = [
  { title: "Keyboard", Panel: KeyboardPanel },
  { title: "Debugger", Panel: DebuggerPanel },
  { title: "Hardware", Panel: HardwarePanel },
  { title: "Files", Panel: FilesPanel },
  { title: "Settings", Panel: SettingsPanel },
] as const;
const STEP_OF_KEY: Readonly<Record<string, number>> = { ArrowRight: 1, ArrowLeft: PANELS.length - 1 };

const chosen = signal(0);

export function showPanel(title: (typeof PANELS)[number]["title"]): void {
  chosen.value = PANELS.findIndex((panel) => panel.title === title);
}

function choose(position: number): void {
  chosen.value = position % PANELS.length;
  document.getElementById(`tab-${chosen.value}`)?.focus();
}

export function PanelTabs(): JSX.Element {
  const { Panel } = PANELS[chosen.value];
  return (
    <section class="panels" aria-label="Tools">
      <div class="tabs" role="tablist" aria-label="Panels">
        {PANELS.map(({ title }, position) => (
          <button
            key={title}
            id={`tab-${position}`}
            type="button"
            role="tab"
            aria-selected={position === chosen.value}
            tabIndex={position === chosen.value ? 0 : -1}
            // The keyboard stays where it was, which is mostly with the game.
            onMouseDown={(event) => event.preventDefault()}
            onClick={() => showPanel(title)}
            onKeyDown={({ key }) => key in STEP_OF_KEY && choose(position + STEP_OF_KEY[key])}
          >
            {title}
          </button>
        ))}
      </div>
      <div class="panel" role="tabpanel" aria-labelledby={`tab-${chosen.value}`}>
        <Panel />
      </div>
    </section>
  );
}
