/**
 * What OCR and tired eyes make of printed BASIC. A cost is minus the logarithm of how often the mistake is made. The
 * figures are estimates from the shapes of the characters, in print and in dot-matrix; a listing's own mistakes soon
 * outweigh them.
 */

/** The most that it costs to read a character as one like it. */
export const LOOKALIKE = 7;

/** Any two characters of a group pass for one another. */
export const LOOKALIKES: readonly (readonly [cost: number, groups: string])[] = [
  [3.3, "0O 1l"],
  [4.2, "1I lI 5S $S 2Z 0o"],
  [4.9, "8B 0Q li 1| I| 5s $s 2z ;: .,"],
  [5.5, "0D OQ OD lL 6G $5 9g 9q 6b 4A 7T 7? 2? 1! l! I! 1L 1t lt 8S 3S $8 1J ({ ([ )} )] +t *x '\" -~ -_ =- YV UV Ii"],
  [6.2, "(C 1T ^* BS BE BR CG CO GO DB EF FP PR HN HM MN HK KX HX XY MW NW IT IJ IX IZ IL TY TF UO UW 3J 9Q"],
  [
    6.2,
    "ce co ao ae nm nh nr uv vy ij il tf bh gq gy tr ;, ;i ;j ;s :. :i :! :1 <( >) #H #4 #* +* +4 %t %x &8 /7 /1 =: )J $g $3",
  ],
  [7, "08 06 09 38 68 89 56 17"],
  [8, "35 14 27 23 49 39 03 58"],
];

/** Mistakes that are made one way only: the cost, each thing that may be seen, and what was printed. */
export const MISREADINGS: readonly (readonly [cost: number, seen: string, printed: string])[] = [
  [4, "@ © ® Ø ø θ Θ ° ¢ ()", "0"],
  [5, "@ © ® Ø ()", "O"],
  [6, "8 e é B G a U C", "0"],
  [4, "¥", "Y"],
  [4.9, "i", "1"],
  [7.5, "1", "i"],
  [3.6, "I", "1"],
  [4, "--", "-"],
  [0.6, "1l", "1"],
  [3.6, "1I I1", "I"],
  [4, "2Z Z2", "Z"],
  [5.6, "4", "+"],
  [4, "t+ +t", "+"],
  [4.9, "t", "+"],
  [5.5, '""', '"'],
  [6.2, ">", ":"],
  [6, "¥", "y"],
  [4, "§", "$"],
  [6.2, "& £ % # t f G", "$"],
  [6.6, "*", "$"],
  [5.5, "§ ¢", "5"],
  [5.5, "§ ¢", "S"],
  [4, "« ‹", "<"],
  [4, "» ›", ">"],
  [4, "` ´", "'"],
  [6.2, "° ! * ¢", "'"],
  [4.5, "'' ™ °", '"'],
  [6.2, "* ` ® »", '"'],
  [4.5, "é", "e"],
  [5, "€ £", "E"],
  [5, "€ ¢", "C"],
  [4.5, "£", "f"],
  [5.5, "£ ¥ §", "#"],
  [5, "¢", "c"],
  [5, '« ¥ » % " k', "*"],
  [5, "rn", "m"],
  [5, '"* "', "^"],
  [5.5, "é", "6"],
  [5.5, "] [ )", "1"],
  [5.5, "] [", "I"],
  [5.5, "| ]", "l"],
  [5.5, "cl", "d"],
  [5.5, "vv", "w"],
  [5.5, "VV", "W"],
  [5.5, "¢", "("],
  [6.2, "S s z ~ « »", "="],
  [6.2, "3 7 2 5", ";"],
  [5.2, "3; 7;", ";"],
  [6.6, "2 3 s", ":"],
  [6.6, "s 8 & $ 4", "%"],
  [6.6, "6 S é", "&"],
];

/** Letters whose two cases differ only in size. */
export const SAME_SHAPE_IN_BOTH_CASES = "cCkKoOpPsSuUvVwWxXyYzZ";
/** What a speck of dirt is read as. */
export const SPECKS = ".,'`-_~:;°·|";
/** Small marks that faint print loses. */
export const EASILY_LOST = ':,;"()=$.';

export const COSTS = {
  sameShapeCase: 4,
  otherCase: 6.2,
  /** Unsure between two characters, OCR often writes both, as in `1l` and `S$`. This is added to the pair's cost. */
  doubling: 0.7,
  doublingOfDigits: 2.5,
  /** `1l` is hardly ever `11`. */
  besideItsDouble: 3,
  repeat: 7,
  speck: 8,
  anyExtra: 11,
  lostMark: 8.5,
  wild: 10.5,
  space: 4,
} as const;
