import { proxy } from "comlink";
import { ROMS } from "../../src/firmware/manifest.ts";
import { checkSize, sizeLimitOf } from "../../src/intake/limits.ts";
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
import { keepArticle } from "./store/articles.ts";
import { keepFile } from "./store/files.ts";
import { addListing, userRoms } from "./store/library.ts";

const BACKUP_HEAD_SIZE = 64;
const BACKUP_START = /^\s*\{\s*"format":\s*"typein-library"/;

async function openArticle(exhibit: string, { file, bytes }: InputFile): Promise<void> {
  await keepArticle({ exhibit, file, bytes });
  goTo("exhibit", exhibit);
}

/** Keeps an input as a listing of the user's, and opens it in the workbench. */
export async function openAsListing(input: InputFile, name = input.file.replace(/(?<=.)\.\w+$/, "")): Promise<void> {
  const { machine, text, notation, exhibit } = await atDesk((desk) => desk.inspect(input));
  const { choice, salvage, encoding } = input;
  // An article's errata are in the text now, so the text is what must run.
  const original = exhibit ? undefined : { ...keepFile(input), choice, salvage, encoding };
  goTo("listing", addListing({ name, machine, text, notation, original }));
}

async function openProgram(input: InputFile): Promise<void> {
  try {
    const { exhibit } = await atDesk((desk) => desk.inspect(input));
    if (exhibit) await openArticle(exhibit, input);
    else await openAsListing(input);
  } catch (error) {
    const { machines, exhibitName } = error as Failure;
    if (exhibitName) {
      if (exhibits.value.find(({ name }) => name === exhibitName)?.printsListing) {
        warn(`${messageOf(error)}, so it is not kept.`);
        goTo("exhibit", exhibitName);
      } else {
        tell("That article describes its program but prints no listing, so here is a reconstruction.");
        await openArticle(exhibitName, input);
      }
    } else if (machines) {
      const machine = await askWhichMachine("This listing makes sense on more than one machine.", machines);
      if (machine) await openProgram({ ...input, machine });
    } else if (inPageWords(messageOf(error)).flag === "salvage" && !input.salvage) {
      const salvage = (): Promise<void> => openProgram({ ...input, salvage: true }).catch(reportProblem);
      warn(messageOf(error), { label: "Salvage what can be read", act: salvage });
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
  } else {
    await openProgram({ file, bytes, exhibits: exhibits.value });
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
  if (pictureFormat(bytes)) pages.push({ file: file.name, bytes });
  else await openBytes(file.name, bytes);
}

/** Pictures and PDFs are taken together, as the pages of one document. One bad file does not stop the rest. */
export async function openFiles(files: readonly File[]): Promise<void> {
  const pages: PageFile[] = [];
  for (const file of files) await openFile(file, pages).catch(reportProblem);
  // A browser gives dropped files in no particular order.
  if (pages.length > 0) openPages(pages.sort((a, b) => a.file.localeCompare(b.file, "en", { numeric: true })));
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
      void openFiles([...(event.dataTransfer?.files ?? [])]);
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
