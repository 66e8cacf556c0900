import { useEffect } from "preact/hooks";
import { player, status } from "../machine.ts";
import { warn } from "../notices.tsx";
import { showPanel } from "../panels/panel-tabs.tsx";
import { keepSaves } from "./listing-files.ts";

const LOOK_EVERY_MS = 400;

async function tellOfMissingFile(): Promise<void> {
  const missing = await player.ask((engine) => engine.missingFile());
  if (!missing || missing.isDamaged) return;
  const file = missing.name === "" ? "the next file on the tape" : `the file "${missing.name}"`;
  warn(`Line ${missing.line} asks for ${file}, which is not there.`, {
    label: "Add it under Files",
    act: () => showPanel("Files"),
  });
}

/** Keeps what the running program saves, and says when it has failed for want of a file. */
export function useFileWatch(): void {
  useEffect(() => {
    let isWatching = true;
    const look = async (): Promise<void> => {
      await keepSaves();
      if (isWatching) setTimeout(look, LOOK_EVERY_MS);
    };
    void look();
    let state = status.peek()?.state;
    const unsubscribe = status.subscribe((latest) => {
      if (latest?.state === state) return;
      state = latest?.state;
      void keepSaves();
      if (state === "error") player.tell(tellOfMissingFile);
    });
    return () => {
      isWatching = false;
      unsubscribe();
    };
  }, []);
}
