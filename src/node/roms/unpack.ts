import type { SevenZipModule } from "7z-wasm";
import type { RomDescription, RomPackage } from "../../firmware/manifest.ts";
import { isWasm, wasmInitialMemory } from "../../firmware/wasm-data.ts";
import { sha256 } from "../files.ts";

/** A `.tgz` is gzip around tar around the package's 7z; a `.deb` is ar around a compressed tar. */
const MAX_NESTING = 4;

function filesBelow(sevenZip: SevenZipModule, folder: string): string[] {
  const { FS } = sevenZip;
  return FS.readdir(folder)
    .filter((name) => name !== "." && name !== "..")
    .map((name) => `${folder}/${name}`)
    .flatMap((path) => (FS.isDir(FS.lstat(path).mode) ? filesBelow(sevenZip, path) : [path]));
}

/** Unpacks in memory: nothing from a package reaches the disk, or is run. */
async function extractMember(archive: Uint8Array, { member, within }: RomPackage): Promise<Uint8Array> {
  const { default: startSevenZip } = await import("7z-wasm");
  const sevenZip = await startSevenZip({ print: () => {}, printErr: () => {} });
  const exitCode = process.exitCode;
  let current: string | undefined = "/download";
  sevenZip.FS.writeFile(current, archive);
  for (let depth = 0; current && depth < MAX_NESTING; depth++) {
    const folder = `/level${depth}`;
    sevenZip.FS.mkdir(folder);
    sevenZip.callMain(["x", "-y", `-o${folder}`, current]);
    // The module reports 7-Zip's status as this process's own.
    process.exitCode = exitCode;
    const files = filesBelow(sevenZip, folder);
    const found = files.find((path) => path.endsWith(`/${member}`));
    if (found) return sevenZip.FS.readFile(found);
    current = files.length === 1 ? files[0] : files.find((path) => path.includes(`/${within ?? "data.tar"}`));
  }
  throw new Error(`it holds no ${member}`);
}

function findImage(haystack: Buffer, rom: RomDescription): Uint8Array {
  const start = Buffer.from(rom.firstBytes ?? "", "hex");
  // Several images share their first bytes.
  for (let at = haystack.indexOf(start); at >= 0; at = haystack.indexOf(start, at + 1)) {
    const candidate = haystack.subarray(at, at + rom.size);
    if (sha256(candidate) === rom.sha256) return new Uint8Array(candidate);
  }
  throw new Error(`it holds no image with the SHA-256 of ${rom.name}`);
}

/** The wanted images, in order, each checked against its hash. */
export async function unpackImages(
  archive: Uint8Array,
  romPackage: RomPackage,
  wanted: readonly RomDescription[],
): Promise<Uint8Array[]> {
  const member = await extractMember(archive, romPackage);
  const haystack = Buffer.from(isWasm(member) ? wasmInitialMemory(member) : member);
  return wanted.map((rom) => findImage(haystack, rom));
}
