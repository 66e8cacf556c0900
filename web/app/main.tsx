import { render } from "preact";
import { App } from "./app.tsx";
import { loadExhibits } from "./exhibits.ts";
import { install, unlessStalled } from "./installed.ts";
import { listenForInputs } from "./open-input.ts";
import { keepRomsForOffline } from "./roms.tsx";
import { loadLibrary } from "./store/load.ts";
import { applyTheme } from "./theme.ts";

applyTheme();
await Promise.all([loadLibrary(), unlessStalled(loadExhibits())]);
listenForInputs();
render(<App />, document.getElementById("app") ?? document.body);
void install();
void keepRomsForOffline();
