import { MAKERS } from "../families.ts";

/** How people write the names of makers, families and models. A name that is not here is looked for as it stands. */
const SPELLINGS: Readonly<Record<string, RegExp>> = {
  sinclair: /sinclair|timex|\bZX\b(?![ -]?(8\d|spec))/gi,
  spectrum:
    /spectrum|speccy|\bT\/?[SC][ -]?20[46]8|(?<=(timex|sinclair|\bthe|\byour|\bmy)[ -])20[46]8\b|\bTK[ -]?9[05]/gi,
  zx81: /\bZX[ -]?81|\bT\/?S[ -]?1[05]00|(?<=(timex|sinclair)[ -])1[05]00|\bTK[ -]?8[235]/gi,
  atari: /atari|\b(600|800|1200) ?XL\b|\b(65|130) ?XE\b/gi,
  cpc: /amstrad|schneider|amsoft|amsdos|locomotive|\bCPC/gi,
  cpc464: /\b(CPC|Amstrad)[ -]?464/gi,
  cpc6128: /\b(CPC|Amstrad)[ -]?(6128|664)/gi,
  atari800: /\bAtari[ -]?[48]00\b(?! ?XL)/gi,
  atari800xl: /\b(600|800|1200) ?XL\b|\b(65|130) ?XE\b|\bAtari XL\b/gi,
  spectrum48: /\b(16|48) ?K? (ZX )?Spectrum|Spectrum 48/gi,
  spectrum128: /\b128 ?K? (ZX )?Spectrum|Spectrum ?\+? ?(128|\+2)|\b128 ?K? BASIC/gi,
  ts2068: /\bT\/?[SC][ -]?2068|(timex|sinclair|computer)[ -]2068|(?<=\b(the|your|my) )2068\b/gi,
};
const OTHER_COMPUTERS =
  /\b(Commodore( 64)?|C-?64|VIC-?20|BBC (Micro|B)|Acorn|Apple (II|\]\[)|TRS-80|Dragon 32|Oric|MSX|TI-?99|ZX-?80|Sinclair QL|IBM PC)\b/;
/** A mention this many characters above a listing counts for half, and one below it counts for less. */
const HALVING_DISTANCE = 300;
const BELOW = 3;

export interface Prose {
  proseBefore?: string;
  proseAfter?: string;
}

/** How much the prose speaks of this maker, family or model, the nearest words counting most. */
export function weightOf(name: string, { proseBefore = "", proseAfter = "" }: Prose): number {
  const pattern = SPELLINGS[name] ?? new RegExp(name, "gi");
  // In small letters it is as likely to be the spectrum of light, or part of an address.
  const weigh = (text: string, distanceOf: (index: number) => number): number =>
    Array.from(text.matchAll(pattern)).reduce(
      (total, { 0: word, index }) =>
        total + (/^[a-z]+$/.test(word) ? 0.2 : 1) / (1 + distanceOf(index) / HALVING_DISTANCE),
      0,
    );
  return weigh(proseBefore, (index) => proseBefore.length - index) + weigh(proseAfter, (index) => (index + 1) * BELOW);
}

/** The family's part of all that the prose says of families, and its maker's part of all that it says of makers. */
export function sharesOf(families: readonly string[], prose: Prose): { own: number; maker: number }[] {
  const makerOf = (family: string): string => Object.keys(MAKERS).find((it) => MAKERS[it].includes(family)) ?? family;
  const own = families.map((family) => weightOf(family, prose));
  const makers = new Map<string, number>();
  for (const [index, family] of families.entries()) {
    const maker = makerOf(family);
    makers.set(maker, (makers.get(maker) ?? (maker === family ? 0 : weightOf(maker, prose))) + own[index]);
  }
  const total = [...makers.values()].reduce((sum, weight) => sum + weight, 0);
  return families.map((family, index) => {
    const maker = total > 0 ? (makers.get(makerOf(family)) ?? 0) / total : 0;
    const kin = own.reduce((sum, weight, at) => sum + (makerOf(families[at]) === makerOf(family) ? weight : 0), 0);
    // Where only the maker is named, its families share alike.
    return { own: kin > 0 ? (maker * own[index]) / kin : maker, maker };
  });
}

/** A computer that the prose names, and that typein does not have. */
export function otherComputerIn({ proseBefore = "", proseAfter = "" }: Prose): string | undefined {
  return OTHER_COMPUTERS.exec(`${proseBefore} ${proseAfter}`)?.[0];
}
