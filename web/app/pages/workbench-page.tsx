import { computed, effect, signal, untracked } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { machineNamed } from "../../../src/machines/registry.ts";
import { namesDialect } from "../../../tokenizers/header.ts";
import type { FilesView, Inspection } from "../../player/protocol.ts";
import { Problems, Repairs, type RepairsProps } from "../editor/findings.tsx";
import { ListingEditor } from "../editor/listing-editor.ts";
import { useFiles, withSaves } from "../editor/listing-files.ts";
import { runnableInput } from "../editor/listing-input.ts";
import { OriginNote, useOrigin } from "../editor/origin-note.tsx";
import { Refusal } from "../editor/refusal.tsx";
import { useAnalysis } from "../editor/use-analysis.ts";
import { useFileWatch } from "../editor/use-file-watch.ts";
import { WorkbenchToolbar } from "../editor/workbench-toolbar.tsx";
import { lazy } from "../lazy.tsx";
import { breakpoints, run, status, toggleBreakpoint } from "../machine.ts";
import { tell } from "../notices.tsx";
import { usePageTitle } from "../page-title.ts";
import { MachinePanel, showScreen } from "../panels/machine-panel.tsx";
import { showPanel } from "../panels/panel-tabs.tsx";
import { changeListing, listings, titleOf } from "../store/library.ts";
import { isPersistent } from "../store/persistence.ts";
import type { StoredListing } from "../store/records.ts";

const ListingProof = lazy(async () => (await import("../proof/listing-proof.tsx")).ListingProof);
const currentLine = computed(() => status.value?.line ?? null);
const isAtRest = computed(() => status.value?.isPaused || status.value?.state === "error");
const textLastRun = signal<string | undefined>(undefined);

function runListing(id: string): void {
  const listing = listings.find(id);
  if (!listing) return;
  void run(async () => {
    const latest = await withSaves(listing);
    textLastRun.value = latest.text;
    return runnableInput(latest);
  });
  showScreen();
}

/** The program as it came, unless the listing is that already. */
function firstVersion(
  listing: StoredListing,
  origin?: Inspection,
  files?: FilesView,
): Partial<StoredListing> | undefined {
  const { machine, text, notation } = origin ?? { ...listing, text: files?.storedText, notation: undefined };
  if (text === undefined || (text === listing.text && machine === listing.machine)) return undefined;
  return listing.isEdited ? { machine, text, notation, isEdited: false } : undefined;
}

/** Ctrl+Z takes back accepted repairs wherever the focus has gone, which is often to the machine. */
function listenForUndo(editor: ListingEditor): () => void {
  const listener = (event: KeyboardEvent): void => {
    const isUndo = (event.ctrlKey || event.metaKey) && !event.shiftKey && event.key.toLowerCase() === "z";
    if (!isUndo || !editor.isChangedByButton || event.target instanceof HTMLInputElement) return;
    event.preventDefault();
    event.stopPropagation();
    editor.undo();
  };
  addEventListener("keydown", listener, { capture: true });
  return () => removeEventListener("keydown", listener, { capture: true });
}

/** Its own component, since it changes ten times a second while a program runs. */
function DebugMarks({ editor }: { editor: ListingEditor }): null {
  const [lines, line, follows] = [breakpoints.value, currentLine.value, isAtRest.value];
  useEffect(
    () => editor.showDebugMarks({ breakpoints: lines, currentLine: line }, follows),
    [editor, lines, line, follows],
  );
  return null;
}

function Workbench({ listing }: { listing: StoredListing }): JSX.Element {
  const { id, machine, notation, text } = listing;
  const name = titleOf(listing);
  const host = useRef<HTMLDivElement>(null);
  const [editor, setEditor] = useState<ListingEditor>();
  const origin = useOrigin(listing);
  const { diagnostics, found } = useAnalysis(listing, origin?.codes);
  const repairs: RepairsProps | undefined = found && {
    found,
    isStale: found.text !== text,
    accept: (accepted) => editor?.apply(accepted),
    run: () => runListing(id),
  };
  const files = useFiles(listing);
  const first = firstVersion(listing, origin, files);
  const revert = (): void => {
    // Through the editor, so that it can be undone.
    editor?.replaceText(first?.text ?? text);
    changeListing(id, { ...first });
    tell("The program is as it came. Undo brings your edits back.");
    runListing(id);
  };
  useFileWatch();
  usePageTitle(name);
  useEffect(() => {
    if (!host.current) return undefined;
    runListing(id);
    const created = new ListingEditor(host.current, listings.find(id)?.text ?? "", {
      onChange: (edited) => changeListing(id, { text: edited, isEdited: true }),
      onRun: () => runListing(id),
      onToggleBreakpoint(line) {
        toggleBreakpoint(line);
        showPanel("Debugger");
      },
    });
    setEditor(created);
    // At once, and not at the next render: a key pressed meanwhile would write the old text back.
    const stopFollowing = effect(() => {
      const latest = listings.find(id);
      if (latest) untracked(() => created.follow(latest.text));
    });
    const stopListening = listenForUndo(created);
    return () => {
      stopFollowing();
      stopListening();
      created.destroy();
    };
  }, [id]);
  const { extension } = machineNamed(machine);
  const language =
    extension && namesDialect(text.split("\n"), extension.name) ? extension.machine : machineNamed(machine);
  useEffect(() => editor?.setLanguage(language, notation), [editor, language, notation]);
  useEffect(() => editor?.showDiagnostics(diagnostics ?? []), [editor, diagnostics]);
  return (
    <div class="split">
      <MachinePanel
        name={name}
        refusal={<Refusal diagnostics={diagnostics} repairs={repairs} isEditedSince={text !== textLastRun.value} />}
      />
      <section class="workbench" aria-label="Editor">
        <WorkbenchToolbar
          listing={listing}
          editor={editor}
          hasOtherFiles={(files?.files.length ?? 0) > 1}
          revert={first && revert}
          run={() => runListing(id)}
        />
        <OriginNote listing={listing} origin={origin} files={files} />
        {editor && listing.proof && <ListingProof listing={listing} view={editor.view} />}
        <div ref={host} class="editor" />
        {editor && <DebugMarks editor={editor} />}
        {repairs && repairs.found.repairs.length > 0 && <Repairs {...repairs} />}
        {diagnostics && <Problems diagnostics={diagnostics} editor={editor} listing={listing} />}
        {isPersistent.value === false && (
          <p class="aside">This browser has refused to keep your work for good: export it from the Library.</p>
        )}
      </section>
    </div>
  );
}

export function WorkbenchPage({ id }: { id: string }): JSX.Element | null {
  const listing = listings.find(id);
  return listing ? <Workbench listing={listing} /> : null;
}
