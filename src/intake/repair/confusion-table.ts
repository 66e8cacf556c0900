/**
 * What OCR and tired eyes make of printed BASIC. A cost is roughly minus the logarithm of how often the mistake is
 * made; the figures are estimates from the shapes of the characters, in print and in dot-matrix.
 */

/** The most that it costs to read a character as one like it. */
export const LOOKALIKE = 3;

/** Any two characters of a group pass for one another. */
export const LOOKALIKES: readonly (readonly [cost: number, groups: string])[] = [
  [1, "0O 1l 1I lI"],
  [1.4, "5S $S 2Z 8B 0o"],
  [1.9, "08 0Q 0D OQ OD 1i li lL 1| I| 5s $s 2z 6G ;: ., $5"],
  [
    2.4,
    "06 09 38 68 89 56 17 9g 9q 6b 4A 7T 7? 2? 1! l! I! 1L 1t lt 8S 3S $8 $§ 1J (C ({ ([ )} )] +t *x ^* '\" -~ -_ =- YV UV",
  ],
  [3, "BS BE BR CG CO GO DB EF FP PR HN HM MN HK KX HX XY MW NW IT IJ IX IZ IL TY TF UO UW 3J 9Q 35 14 27 23 49 39"],
  [
    3,
    "ce co ao ae nm nh nr uv vy ij il tf bh gq gy tr ;, ;i ;j ;s :. :i :! :1 <( >) #H #4 #* +* +4 %t %x &8 /7 /1 =: )J $g $3",
  ],
];

/** Mistakes that are made one way only: what is seen, and what was printed. */
export const MISREADINGS: readonly (readonly [cost: number, seen: string, printed: string])[] = [
  ...["@", "©", "®", "Ø", "ø", "θ", "Θ", "°", "¢", "()"].map((seen) => [1.2, seen, "0"] as const),
  ...["@", "©", "®", "Ø", "()"].map((seen) => [2, seen, "O"] as const),
  [1, "¥", "Y"],
  [1.2, "§", "$"],
  [1.2, "«", "<"],
  [1.2, "»", ">"],
  [1.2, "‹", "<"],
  [1.2, "›", ">"],

  [1.2, "`", "'"],
  [1.2, "´", "'"],
  [1.5, "''", '"'],
  [1.5, "é", "e"],
  [2, "€", "E"],
  [2, "€", "C"],
  [2, "£", "f"],
  [2.4, "£", "E"],
  [2.4, "£", "#"],
  [2, "¢", "c"],
  [2, "™", '"'],
  [2, "°", '"'],
  [2, "«", "*"],
  [2, "rn", "m"],
  [2, '"*', "^"],
  [2.4, "¥", "*"],
  [2.4, "é", "6"],
  [2.4, "e", "0"],
  [2.4, "]", "1"],
  [2.4, "]", "I"],
  [2.4, "|", "l"],
  [2.4, "cl", "d"],
  [2.4, "vv", "w"],
  [2.4, "VV", "W"],
  [2.4, "m", "rn"],
  [2.4, "¢", "("],
  [3, '"', "^"],
  [3, "*", '"'],
  [3, "%", "*"],
  [3, "&", "$"],
  [3, "S", "="],
  [3, "s", "="],
];

/** Letters whose two cases differ only in size. */
export const SAME_SHAPE_IN_BOTH_CASES = "cCkKoOpPsSuUvVwWxXyYzZ";
/** What a speck of dirt is read as. */
export const SPECKS = ".,'`-_~:;°·";
/** Small marks that faint print loses. */
export const EASILY_LOST = ':,;"()=$.';

export const COSTS = {
  sameShapeCase: 1,
  otherCase: 2,
  anySubstitution: 5.5,
  /** Unsure between two characters, OCR often writes both, as in `1l` and `S$`. This is added to half the pair's cost. */
  doubling: 0.4,
  repeat: 2.2,
  speck: 3,
  anyExtra: 4.5,
  lostMark: 5,
  anyLoss: 6,
  space: 0.7,
} as const;
