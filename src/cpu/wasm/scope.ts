import type { ESTree } from "vite";
import { type Code, unsigned } from "./encoding.ts";

export interface Local {
  index: Code;
  isConstant: boolean;
  /** Whether it was ever given `true` or `false`. */
  isBoolean: boolean;
}

/** One function's locals: which of them each name means here, and which are sure to hold a value. */
export class Scope {
  /** The parameters are the first locals, so they must be declared before all else. */
  count = 0;
  assigned = new Set<Local>();
  /** From the outermost. `null` stands for a name whose declaration is yet to come. */
  private readonly blocks: Map<string, Local | null>[] = [new Map()];
  private readonly spares: Code[] = [];

  declare(name: string, isConstant: boolean): Local {
    const local = { index: unsigned(this.count++), isConstant, isBoolean: false };
    this.blocks[this.blocks.length - 1].set(name, local);
    return local;
  }

  find(name: string): Local | null | undefined {
    return this.blocks.findLast((names) => names.has(name))?.get(name);
  }

  /** Holds a value that is needed twice. No other expression may run between its store and its last load. */
  spare(number = 0): Code {
    this.spares[number] ??= unsigned(this.count++);
    return this.spares[number];
  }

  /** A block's own names hide the outer ones from its start. */
  block(statements: readonly ESTree.Node[], compile: () => Code): Code {
    const declarators = statements.flatMap((node) => (node.type === "VariableDeclaration" ? node.declarations : []));
    this.blocks.push(new Map(declarators.flatMap(({ id }) => (id.type === "Identifier" ? [[id.name, null]] : []))));
    const code = compile();
    this.blocks.pop();
    return code;
  }

  /** Compiles paths of which one is taken. Afterwards a local holds a value only if each of them gave it one. */
  oneOf(...paths: (() => Code)[]): Code[] {
    const before = this.assigned;
    const outcomes = paths.map((path) => {
      this.assigned = new Set(before);
      return { code: path(), assigned: this.assigned };
    });
    this.assigned = new Set([...this.assigned].filter((local) => outcomes.every((path) => path.assigned.has(local))));
    return outcomes.map(({ code }) => code);
  }

  /** Compiles code that may be skipped, or left half way. */
  perhaps(path: () => Code): Code {
    return this.oneOf(path, () => []);
  }
}
