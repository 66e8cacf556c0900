const HEADER_SIZE = 8;
const DATA_SECTION = 11;
const PASSIVE_SEGMENT = 1;
const SEGMENT_WITH_MEMORY_INDEX = 2;
/** Room for a last image whose closing zeros no segment holds. */
const TRAILING_ZEROS = 0x4000;

export function isWasm(bytes: Uint8Array): boolean {
  return bytes[0] === 0 && String.fromCharCode(...bytes.subarray(1, 4)) === "asm";
}

/** A module's initial memory, without running it. Linkers cut data into segments and leave out the runs of zeros. */
export function wasmInitialMemory(module: Uint8Array): Uint8Array {
  let position = HEADER_SIZE;
  const readLeb128 = (): number => {
    let value = 0;
    for (let scale = 1; ; scale *= 128) {
      const byte = module[position++];
      value += (byte & 0x7f) * scale;
      if (!(byte & 0x80)) return value;
    }
  };

  const segments: { address: number; data: Uint8Array }[] = [];
  while (position < module.length) {
    const id = module[position++];
    const size = readLeb128();
    const sectionEnd = position + size;
    for (let left = id === DATA_SECTION ? readLeb128() : 0; left > 0 && position < sectionEnd; left--) {
      const mode = readLeb128();
      if (mode === SEGMENT_WITH_MEMORY_INDEX) readLeb128();
      let address: number | undefined;
      if (mode !== PASSIVE_SEGMENT) {
        // The address is the expression `i32.const N; end`.
        position++;
        address = readLeb128();
        position++;
      }
      const length = readLeb128();
      if (address !== undefined) segments.push({ address, data: module.subarray(position, position + length) });
      position += length;
    }
    position = sectionEnd;
  }

  const end = segments.reduce((highest, { address, data }) => Math.max(highest, address + data.length), 0);
  const memory = new Uint8Array(end + TRAILING_ZEROS);
  for (const { address, data } of segments) memory.set(data, address);
  return memory;
}
