import { render } from "preact";
import { App } from "./app.tsx";
import { loadExhibits } from "./exhibits.ts";
import { install, unlessStalled } from "./installed.ts";
// The machine's worker starts with the page, so that the first Run does not wait for it.
import "./machine.ts";
import { listenForInputs } from "./open-input.ts";
import { keepRomsForOffline } from "./roms.tsx";
import { followOwnExhibits, loadLibrary } from "./store/load.ts";
import { applyTheme } from "./theme.ts";

applyTheme();
await Promise.all([loadLibrary().then(() => unlessStalled(followOwnExhibits())), unlessStalled(loadExhibits())]);
listenForInputs();
render(<App />, document.getElementById("app") ?? document.body);
void install();
void keepRomsForOffline();
