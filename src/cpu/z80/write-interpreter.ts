/**
 * Writes a Z80 interpreter for one bus. V8 will not optimize a very large function, so each prefix has its own.
 *
 * Known gaps: in interrupt mode 0 the byte on the bus is taken to be an RST, as it is on every machine here.
 */
import { SKIP_HALT, type Z80Bus } from "./bus.ts";
import { BITWISE, codeOf, EXTENDED, MAIN } from "./instructions.ts";
import { high, IR, low, MEMORY, Operands, plus } from "./operands.ts";
import { FLAG, LAST, NO_TRAP } from "./state.ts";
import { writeModule } from "./write-module.ts";

const PREFIX = { bitwise: 0xcb, ix: 0xdd, extended: 0xed, iy: 0xfd } as const;

/** The registers that nearly every instruction uses live in local variables; more would only be spilled. */
const LOCALS = ["t", "pc", "r"];
const STORE_LOCALS = LOCALS.map((name) => `cpu.${name} = ${name};`).join(" ");
const LOAD_LOCALS = LOCALS.map((name) => `${name} = cpu.${name};`).join(" ");
const DECLARE_LOCALS = `let ${LOCALS.join(": number, ")}: number; ${LOAD_LOCALS}
  let opcode: number, address: number, value: number, word: number, result: number;`;

const callOut = (call: string): string => `${STORE_LOCALS} ${call}; ${LOAD_LOCALS}`;
const CALL_EXTENDED = callOut("extended()");
const callIndexed = (register: string): string => callOut(`cpu.${register} = indexed(cpu.${register})`);

/** A switch in which the values that have the same code share it. */
function switchOn(subject: string, count: number, codeFor: (value: number) => string): string {
  const labels = new Map<string, string>();
  for (let value = 0; value < count; value++) {
    const code = codeFor(value);
    labels.set(code, `${labels.get(code) ?? ""}case 0x${value.toString(16)}: `);
  }
  return `switch (${subject}) {\n${[...labels].map(([code, label]) => `${label}{ ${code}\nbreak; }`).join("\n")}\n}`;
}

function bitwiseOperation(o: Operands): string {
  return `result = 0; ${switchOn("opcode >> 3", 32, (row) => codeOf(BITWISE, row << 3, o))}`;
}

function storeResult(o: Operands, toMemory: string): string {
  return switchOn("opcode & 7", 8, (code) => (code === MEMORY ? toMemory : o.setRegister(code, "result")));
}

const IS_NOT_BIT = "(opcode & 0xc0) !== 0x40";

function bitwise(o: Operands): string {
  const load = (code: number): string =>
    code === MEMORY ? `${o.read("$hl")} ${o.idle("$hl", 1)} word = ${high("$wz")};` : `word = ${o.load(code)}`;
  return `${o.fetch()} value = word = 0; ${switchOn("opcode & 7", 8, load)} ${bitwiseOperation(o)}
    if (${IS_NOT_BIT}) ${storeResult(o, o.write("$hl", "result"))}`;
}

/** The opcode comes after the displacement and is read as data. A result also goes to the register that it names. */
function indexedBitwise(o: Operands): string {
  return `${o.memoryOperand(0)} ${o.immediate(2)} opcode = value;
    ${o.read("address")} ${o.idle("address", 1)} word = ${high("address")}; ${bitwiseOperation(o)}
    if (${IS_NOT_BIT}) { ${o.write("address", "result")} ${storeResult(o.unindexed, "")} }`;
}

function indexed(o: Operands): string {
  // A run of prefixes goes back to the main loop each time, so that it cannot outlast the limit.
  const prefixes: Record<number, string> = {
    [PREFIX.bitwise]: indexedBitwise(o),
    [PREFIX.extended]: CALL_EXTENDED,
    [PREFIX.ix]: `$last = ${LAST.ixPrefix}; $stop = 0;`,
    [PREFIX.iy]: `$last = ${LAST.iyPrefix}; $stop = 0;`,
  };
  return `${o.fetch()} ${switchOn("opcode", 256, (opcode) => prefixes[opcode] ?? codeOf(MAIN, opcode, o))}`;
}

function instruction(o: Operands): string {
  const { beforeInstruction = "", trapWhen, trapOpcodes } = o.bus;
  const prefixes: Record<number, string> = {
    [PREFIX.bitwise]: callOut("bitwise()"),
    [PREFIX.extended]: CALL_EXTENDED,
    [PREFIX.ix]: callIndexed("ix"),
    [PREFIX.iy]: callIndexed("iy"),
  };
  const trap = (undo: string): string =>
    `if ((${trapWhen}) && $trappedAt !== $pc) { ${undo} $trappedAt = $pc; trapped = true; break run; }`;
  const trapAfterFetch = `$pc = ${plus("$pc", -1)}; ${trap("$t -= 4; $r = $r - 1 & 0x7f;")} $pc = ${plus("$pc", 1)};`;
  const codeFor = (opcode: number): string =>
    (trapOpcodes?.includes(opcode) ? trapAfterFetch : "") + (prefixes[opcode] ?? codeOf(MAIN, opcode, o));
  return `${beforeInstruction} ${trapWhen && !trapOpcodes ? trap("") : ""}
    ${o.fetch()} ${switchOn("opcode", 256, codeFor)}`;
}

function acceptInterrupt(o: Operands): string {
  const { acknowledge = "$t += 6;", acknowledgeNmi = "$t += 4;" } = o.bus;
  return `if ($nmi) {
      $nmi = false; ${acknowledgeNmi} address = 0x66;
    } else {
      // An NMOS Z80 clears IFF2 before LD A,I or LD A,R has copied it.
      if ($last === ${LAST.readOfIff2}) $f &= ~${FLAG.parity};
      $iff2 = false; opcode = 0xff; ${acknowledge}
      address = $im === 2 ? -1 - opcode : $im === 1 ? 0x38 : opcode & 0x38;
    }
    $iff1 = $halted = false; $q = 0; $r = $r + 1 & 0x7f;
    ${o.idle(IR, 1)} ${o.push(high("$pc"), low("$pc"))}
    if (address < 0) { address = $i << 8 | -1 - address; ${o.takeWord("address", "address")} }
    $pc = $wz = address;`;
}

/** The inner loop tests only the time. Whatever could let an interrupt in ends it, by clearing `stop`. */
function run(o: Operands): string {
  return `let trapped = false;
    if ($trappedAt !== $pc) $trappedAt = ${NO_TRAP};
    run: while ($t < $limit) {
      const last = $last;
      const resuming = $trappedAt !== ${NO_TRAP};
      if (last >= ${LAST.ixPrefix}) {
        $last = ${LAST.ordinary};
        if (last === ${LAST.ixPrefix}) { ${callIndexed("ix")} } else { ${callIndexed("iy")} }
        continue;
      }
      const requested = $nmi || ($interrupt && $iff1);
      if (requested && !resuming && ($nmi || last !== ${LAST.ei})) {
        ${callOut("acceptInterrupt()")} $last = ${LAST.ordinary};
        continue;
      }
      $last = ${LAST.ordinary};
      if ($halted) { ${o.bus.halt ?? SKIP_HALT} continue; }
      $stop = requested || resuming ? 0 : $limit;
      do { ${instruction(o)} } while ($t < $stop);
      $trappedAt = ${NO_TRAP};
    }
    $stop = 0;`;
}

function declare(signature: string, body: string, returned = ""): string {
  return `function ${signature} {\n${DECLARE_LOCALS}\n${body}\n${STORE_LOCALS}\n${returned && `return ${returned};`}\n}`;
}

/**
 * The text of a module that exports `createZ80(cpu, bus)`. That returns a function which runs the CPU until `cpu.t`
 * reaches `cpu.limit`, and says whether a trap stopped it sooner.
 */
export function writeZ80Interpreter(bus: Z80Bus): string {
  const o = new Operands(bus);
  const extended = `${o.fetch()} ${switchOn("opcode", 256, (opcode) => codeOf(EXTENDED, opcode, o))}`;
  const functions = [
    bus.functions ?? "",
    declare("bitwise(): void", bitwise(o)),
    declare("extended(): void", extended),
    declare("indexed(index: number): number", indexed(new Operands(bus, "index")), "index"),
    declare("acceptInterrupt(): void", acceptInterrupt(o)),
    declare("runZ80(): boolean", run(o), "trapped"),
  ].join("\n");
  const placed = functions.replace(/\$(\w+)/g, (_, name: string) => (LOCALS.includes(name) ? name : `cpu.${name}`));
  return writeModule(bus, placed);
}
