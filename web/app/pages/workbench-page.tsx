import { computed, signal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { machineNamed } from "../../../src/machines/registry.ts";
import { Problems, Repairs, type RepairsProps } from "../editor/findings.tsx";
import { ListingEditor } from "../editor/listing-editor.ts";
import { runnableInput } from "../editor/listing-input.ts";
import { OriginNote } from "../editor/origin-note.tsx";
import { Refusal } from "../editor/refusal.tsx";
import { useAnalysis } from "../editor/use-analysis.ts";
import { WorkbenchToolbar } from "../editor/workbench-toolbar.tsx";
import { breakpoints, run, status, toggleBreakpoint } from "../machine.ts";
import { usePageTitle } from "../page-title.ts";
import { MachinePanel, showScreen } from "../panels/machine-panel.tsx";
import { showPanel } from "../panels/panel-tabs.tsx";
import { listings } from "../store/library.ts";
import type { StoredListing } from "../store/records.ts";

const currentLine = computed(() => status.value?.line ?? null);
const isAtRest = computed(() => status.value?.isPaused || status.value?.state === "error");
const textLastRun = signal<string | undefined>(undefined);

function change(id: string, changes: Partial<StoredListing>): void {
  const listing = listings.find(id);
  if (listing) void listings.put({ ...listing, ...changes, changedAt: Date.now() });
}

function runListing(id: string): void {
  const listing = listings.find(id);
  textLastRun.value = listing?.text;
  if (listing) void run(runnableInput(listing));
  showScreen();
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
  const { id, name, machine, notation, text } = listing;
  const host = useRef<HTMLDivElement>(null);
  const [editor, setEditor] = useState<ListingEditor>();
  const { diagnostics, found } = useAnalysis(listing);
  const repairs: RepairsProps | undefined = found && {
    found,
    isStale: found.text !== text,
    accept: (accepted) => editor?.apply(accepted),
    run: () => runListing(id),
  };
  usePageTitle(name);
  useEffect(() => {
    if (!host.current) return undefined;
    runListing(id);
    const created = new ListingEditor(host.current, listings.find(id)?.text ?? "", {
      onChange: (edited) => change(id, { text: edited, isEdited: true }),
      onRun: () => runListing(id),
      onToggleBreakpoint(line) {
        toggleBreakpoint(line);
        showPanel("Debugger");
      },
    });
    setEditor(created);
    return () => created.destroy();
  }, [id]);
  useEffect(() => editor?.setLanguage(machineNamed(machine), notation), [editor, machine, notation]);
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
          change={(changes) => change(id, changes)}
          run={() => runListing(id)}
        />
        <OriginNote listing={listing} />
        <div ref={host} class="editor" />
        {editor && <DebugMarks editor={editor} />}
        {repairs && repairs.found.repairs.length > 0 && <Repairs {...repairs} />}
        {diagnostics && <Problems diagnostics={diagnostics} editor={editor} />}
      </section>
    </div>
  );
}

export function WorkbenchPage({ id }: { id: string }): JSX.Element | null {
  const listing = listings.find(id);
  return listing ? <Workbench listing={listing} /> : null;
}
