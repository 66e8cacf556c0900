import { emptySpelling, followedBy, type Lattice, type Spelling, type Step } from "./lattice.ts";

interface Branch {
  id: number;
  isWord: boolean;
  branches: Map<string, Branch>;
}

/** What a word's misreadings may cost: the more of it has been read, the more is left as proof. */
const BUDGET = { bold: 11.5, careful: 7.5, aCharacter: 1.5, aCharacterIfBold: 3.5 };
/** Any short word can be made of any text by one wild change. */
const SHORTEST_WITH_WILD = 3;
const MOST_COST = 18;
const LOST_SPACE = 2;
const LONGEST_WORD = 64;

/** Words to be looked for in a lattice. */
export class WordTree {
  private size = 1;
  private readonly root: Branch = { id: 0, isWord: false, branches: new Map() };

  constructor(words: Iterable<string> = []) {
    for (const word of words) this.add(word);
  }

  add(word: string): void {
    let branch = this.root;
    for (const character of word) {
      const next = branch.branches.get(character) ?? { id: this.size++, isWord: false, branches: new Map() };
      branch.branches.set(character, next);
      branch = next;
    }
    branch.isWord = true;
  }

  /** Each word that may begin at `start`. `isBold` allows one misreading that no likeness explains. */
  wordsAt(lattice: Lattice, start: number, isBold: boolean): Spelling[] {
    const budget = isBold ? BUDGET.bold : BUDGET.careful;
    const allowance = isBold ? BUDGET.aCharacterIfBold : BUDGET.aCharacter;
    const cheapest = new Map<number, number>();
    const found = new Map<number, Spelling>();
    const take = (branch: Branch | undefined, before: Spelling, step: Step, mayBeWild: boolean): void => {
      const cost = before.cost + step.cost;
      if (!branch) return;
      const key = branch.id * LONGEST_WORD + step.end - start;
      if (step.end - start >= LONGEST_WORD || (cheapest.get(key) ?? Number.POSITIVE_INFINITY) <= cost) return;
      cheapest.set(key, cost);
      const spelling = followedBy(before, step);
      const isProof = mayBeWild === isBold || spelling.text.length >= SHORTEST_WITH_WILD;
      if (branch.isWord && step.text !== "" && step.end > start && isProof) found.set(key, spelling);
      if (branch.branches.size > 0) walk(branch, spelling, mayBeWild);
    };
    const walk = (branch: Branch, before: Spelling, mayBeWild: boolean): void => {
      const { end } = before;
      const isBegun = before.text !== "";
      for (const step of lattice.stepsAt(end)) {
        if (before.cost + step.cost > Math.min(MOST_COST, budget + allowance * before.text.length)) continue;
        take(step.text === "" && isBegun ? branch : branch.branches.get(step.text), before, step, mayBeWild);
      }
      if (!isBegun && !mayBeWild) return;
      for (const step of isBegun && isBold ? lattice.lossesAt(end) : [])
        take(branch.branches.get(step.text), before, step, mayBeWild);
      const space = branch.branches.get(" ");
      if (space) take(space, before, { start: end, end, text: " ", cost: LOST_SPACE, isSame: false }, mayBeWild);
      if (!mayBeWild || before.cost + lattice.wildCost > Math.min(MOST_COST, budget + allowance * before.text.length))
        return;
      for (const [text, next] of branch.branches) {
        for (let length = 0; length <= 1 && end + length <= lattice.text.length; length++) {
          if (!next.isWord && !next.branches.has(lattice.text[end + length])) continue;
          take(next, before, { start: end, end: end + length, text, cost: lattice.wildCost, isSame: false }, false);
        }
      }
    };
    walk(this.root, emptySpelling(start), isBold);
    return [...found.values()];
  }
}

/** The cheapest way for `word` to have been seen from `start` to `end`. */
export function spellingOfWord(lattice: Lattice, word: string, start: number, end: number): Spelling | undefined {
  return new WordTree([word]).wordsAt(lattice, start, true).find((spelling) => spelling.end === end);
}
