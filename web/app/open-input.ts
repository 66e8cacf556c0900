import { proxy } from "comlink";
import type { Exhibit } from "../../src/exhibits/exhibit.ts";
import { recogniseFile } from "../../src/exhibits/fingerprint.ts";
import { ROMS } from "../../src/firmware/manifest.ts";
import { needsArticle } from "../../src/intake/exhibit/original.ts";
import { checkSize, sizeLimitOf } from "../../src/intake/limits.ts";
import { isZip } from "../../src/intake/unpack/zip.ts";
import { SOUND_HEAD_SIZE, soundFormatOf } from "../../src/media/recording/sound-format.ts";
import { pictureFormat } from "../../src/reader/formats.ts";
import type { PageFile } from "../../src/reader/page.ts";
import { type Failure, messageOf } from "../player/failures.ts";
import type { InputFile } from "../player/protocol.ts";
import { identifyRom } from "../player/rom-supply.ts";
import { atDesk } from "./desk.ts";
import { exhibits } from "./exhibits.ts";
import { askWhichMachine } from "./machine-choice.tsx";
import { reportProblem, showProgress, tell, warn } from "./notices.tsx";
import { inPageWords } from "./page-wording.ts";
import { openPages } from "./proof/open-pages.ts";
import { goTo, route } from "./route.ts";
import { areListingsTaken, showListing } from "./show-listing.ts";
import { keepArticle } from "./store/articles.ts";
import { keepFile } from "./store/files.ts";
import { addListing, userRoms } from "./store/library.ts";

const BACKUP_HEAD_SIZE = 64;
const BACKUP_START = /^\s*\{\s*"format":\s*"typein-library"/;

/** Several exhibits may be of one article, and it is meant for the one whose page it is given to. */
function exhibitsInView(): Exhibit[] {
  const [page, shown] = route.value;
  const isShown = ({ name }: Exhibit): number => Number(page === "exhibit" && name === shown);
  return exhibits.value.toSorted((left, right) => isShown(right) - isShown(left));
}

async function openArticle(exhibit: string, { file, bytes }: InputFile): Promise<void> {
  await keepArticle({ exhibit, file, bytes });
  goTo("exhibit", exhibit);
}

/** Keeps an input as a listing of the user's, and gives its id. */
export async function keepAsListing(input: InputFile, name = input.file.replace(/(?<=.)\.\w+$/, "")): Promise<string> {
  const { machine, text, notation, exhibit, errata } = await atDesk((desk) => desk.inspect(input));
  const { choice, salvage, encoding } = input;
  // An exhibit's errata and overlays are in the text now, so the text is what must run.
  const isEdited = !exhibit && errata.length + (input.overlays?.length ?? 0) > 0;
  const original =
    exhibit || pictureFormat(input.bytes) ? undefined : { ...keepFile(input), choice, salvage, encoding };
  return addListing({ name, machine, text, notation, original, isEdited });
}

export async function openAsListing(input: InputFile, name?: string): Promise<void> {
  showListing(await keepAsListing(input, name));
}

async function openProgram(input: InputFile): Promise<void> {
  try {
    const { exhibit } = await atDesk((desk) => desk.inspect(input));
    if (exhibit && !areListingsTaken()) await openArticle(exhibit, input);
    else await openAsListing(input);
  } catch (error) {
    const { machines, exhibitName } = error as Failure;
    if (exhibitName && !areListingsTaken()) {
      const exhibit = exhibits.value.find(({ name }) => name === exhibitName);
      if (exhibit && needsArticle(exhibit)) {
        warn(`${messageOf(error)}, so it is not kept.`);
        goTo("exhibit", exhibitName);
      } else {
        if (exhibit?.program === undefined)
          tell("That article describes its program but prints no listing, so here is a reconstruction.");
        await openArticle(exhibitName, input);
      }
    } else if (machines) {
      const machine = await askWhichMachine("This listing makes sense on more than one machine.", machines);
      if (machine) await openProgram({ ...input, machine });
    } else if (inPageWords(messageOf(error)).flag === "salvage" && !input.salvage) {
      const salvage = (): Promise<void> => openProgram({ ...input, salvage: true }).catch(reportProblem);
      warn(messageOf(error), { label: "Salvage what can be read", act: salvage });
    } else if (messageOf(error).includes("no BASIC listing was found")) {
      warn(`${messageOf(error)}\nIf it is about a tape or disk, open that and press Make an exhibit.`);
    } else {
      throw error;
    }
  }
}

function isBackup(head: Uint8Array): boolean {
  return BACKUP_START.test(new TextDecoder().decode(head.subarray(0, BACKUP_HEAD_SIZE)));
}

async function importBackup(text: string, file: string): Promise<void> {
  await (await import("./store/transfer.ts")).importLibrary(text, file);
}

async function openBytes(file: string, bytes: Uint8Array): Promise<void> {
  const rom = ROMS.some(({ size }) => size === bytes.length) ? await identifyRom(bytes) : undefined;
  if (rom) {
    await userRoms.put(rom);
    tell(`${file} is ${rom.name}. It is kept in this browser, and used from the next run.`);
  } else if (isBackup(bytes)) {
    await importBackup(new TextDecoder().decode(bytes), file);
  } else if (!isZip(bytes) || !(await (await import("./store/user-exhibits.ts")).openZippedExhibit(file, bytes))) {
    await openProgram({ file, bytes, exhibits: exhibitsInView() });
  }
}

export function openText(text: string): Promise<void> {
  return openBytes("Pasted listing", new TextEncoder().encode(text)).catch(reportProblem);
}

async function openRecording(file: File): Promise<void> {
  const progress = showProgress(`Listening to ${file.name}`);
  const heard = atDesk((desk) => desk.transcribe(file, proxy(progress.update)));
  await openProgram({ file: file.name, bytes: await heard.finally(progress.end) });
}

/** A picture is only added to `pages`. */
async function openFile(file: File, pages: PageFile[]): Promise<void> {
  const head = new Uint8Array(await file.slice(0, Math.max(SOUND_HEAD_SIZE, BACKUP_HEAD_SIZE)).arrayBuffer());
  if (soundFormatOf(head)) return openRecording(file);
  // An export is one string, so whatever could be written can be read, however large.
  if (isBackup(head)) return importBackup(await file.text(), file.name);
  checkSize(`${file.name}: the file is`, file.size, sizeLimitOf(head));
  const bytes = new Uint8Array(await file.arrayBuffer());
  const scanned = recogniseFile(bytes, exhibitsInView());
  if (scanned && !areListingsTaken()) await openArticle(scanned.name, { file: file.name, bytes });
  else if (pictureFormat(bytes)) pages.push({ file: file.name, bytes });
  else await openBytes(file.name, bytes);
}

/** Pictures and PDFs are taken together, as the pages of one document. One bad file does not stop the rest. */
export async function openFiles(files: readonly File[]): Promise<void> {
  const pages: PageFile[] = [];
  for (const file of files) await openFile(file, pages).catch(reportProblem);
  // A browser gives dropped files in no particular order.
  if (pages.length > 0) openPages(pages.sort((a, b) => a.file.localeCompare(b.file, "en", { numeric: true })));
}

let dropTaker = openFiles;

/** For a page that is waiting for a file. Returns the function that ends the wait. */
export function takeDroppedFiles(take: typeof openFiles): () => void {
  dropTaker = take;
  return () => {
    dropTaker = openFiles;
  };
}

/** Files can be dropped on any page, and text pasted anywhere on the front page. */
export function listenForInputs(): void {
  const hasFiles = (event: DragEvent): boolean => event.dataTransfer?.types.includes("Files") ?? false;
  const showTarget = (isShown: boolean): boolean => document.body.classList.toggle("dropping", isShown);
  addEventListener("dragover", (event) => showTarget(hasFiles(event)) && event.preventDefault());
  addEventListener("dragleave", ({ relatedTarget }) => relatedTarget || showTarget(false));
  addEventListener(
    "drop",
    (event) => {
      showTarget(false);
      if (!hasFiles(event)) return;
      event.preventDefault();
      event.stopPropagation();
      dropTaker([...(event.dataTransfer?.files ?? [])]).catch(reportProblem);
    },
    { capture: true },
  );
  addEventListener("paste", ({ clipboardData, target }) => {
    const isAddingToText = target instanceof HTMLTextAreaElement && target.value !== "";
    if (route.value[0] !== "" || !clipboardData || isAddingToText) return;
    const text = clipboardData.getData("text/plain");
    void (text.trim() ? openText(text) : openFiles([...clipboardData.files]));
  });
}
