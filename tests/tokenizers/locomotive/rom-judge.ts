/** Runs statements, sound and mangled, on the emulated ROM, to see which it refuses. */

import fc from "fast-check";
import type { MachineDefinition } from "../../../src/machines/definition.ts";
import { mediumOfPrograms } from "../../../src/media/medium.ts";
import { bootedMachine, drive } from "../../support/machines.ts";

/** Spaces part the pieces that are mangled. Each statement is sound in BASIC 1.1. */
export const STATEMENTS = `
AFTER 9 , 1 GOSUB 20 ~ EVERY 9 GOSUB 20 ~ BORDER 1 , 2 ~ CALL &BB03 , 1 , @ a ~ CLEAR INPUT ~ CLG 1 ~ CLS # 1 ~ DEG
CURSOR 1 , 1 ~ DEFINT a - c , x ~ DIM q ( 1 , 2 ) , r$ [ 3 ] ~ DRAW 1 , 2 , 1 , 1 ~ PLOTR 1 , 2 , 1 ~ MOVE 1 , 2 , , 1
ENT - 1 , 2 , 3 , 4 ~ ENV 1 , = 2 , 3 , 1 , 1 , 1 ~ ERASE z , y ~ FOR i = 1 TO 2 STEP 1 : NEXT i ~ GOSUB 30 ~ GOTO 20
GRAPHICS PEN 1 , 1 ~ GRAPHICS PAPER 1 ~ IF 1 THEN 20 ~ IF 1 GOTO 20 ~ IF 1 THEN a = 1 ~ INK 1 , 2 , 3 ~ KEY 1 , "a"
KEY DEF 1 , 1 , 2 , 3 , 4 ~ LET z ( 1 ) = 2 ~ LOCATE # 1 , 2 , 3 ~ MASK 1 , 1 ~ MID$ ( a$ , 1 , 1 ) = "x" ~ FRAME
ON 3 GOTO 20 , 20 ~ ON 0 GOSUB 20 ~ ON ERROR GOTO 0 ~ ON BREAK STOP ~ ON BREAK CONT ~ ON BREAK GOSUB 20 ~ OUT 65535 , 1
ON SQ ( 1 ) GOSUB 20 ~ ORIGIN 1 , 2 , 3 , 4 , 5 , 6 ~ PAPER # 1 , 1 ~ PEN # 1 , 1 , 1 ~ POKE 30000 , 1 ~ RANDOMIZE 1
PRINT # 1 , a ; "x" , TAB ( 2 ) SPC ( 1 ) ~ PRINT USING "##" ; 1 , 2 ; ~ READ a , a$ ~ RELEASE 1 ~ RESTORE 20 ~ TAG # 1
SOUND 1 , 2 , 3 , 4 , 0 , 0 , 1 ~ SOUND 1 , 2 , 3 , , , , 1 ~ SPEED INK 1 , 2 ~ SPEED WRITE 1 ~ SYMBOL AFTER 250
SYMBOL 255 , 1 , 2 , 3 , 4 , 5 , 6 , 7 , 8 ~ SYMBOL 255 , 1 ~ WIDTH 80 ~ WINDOW # 1 , 1 , 2 , 3 , 4 ~ ZONE 8
WINDOW SWAP 1 , 2 ~ WRITE # 1 , a , "x" ; 1 ~ DEF FN f ( x , w ) = x + w : a = FN f ( 1 , 2 ) ~ END ~ STOP ~ RUN 20
a = - ( 1 + 2 ) * 3 ^ - 1 MOD 2 ~ a = NOT 1 AND a$ < "b" ~ a$ = MID$ ( a$ , 1 , 1 ) + STRING$ ( 1 , 65 ) ~ a = RND ( 1 )
a = INSTR ( 1 , a$ , "b" ) ~ a = MAX ( 1 , 2 ) + ROUND ( 1 , 1 ) ~ a = POS ( # 1 ) + TEST ( 1 , 2 ) ~ WAIT 62720 , 2 , 0
a$ = HEX$ ( 1 , 2 ) + LEFT$ ( a$ , 1 ) ~ a$ = DEC$ ( 1 , "#" ) ~ a$ = COPYCHR$ ( # 1 ) ~ a = LEN ( a$ ) + PI ~ MEMORY 39999
`
  .trim()
  .split(/ ~ |\n/);

const SPARE_PIECES = [...", , ; ( ) # = + - 1 1 a".split(" "), '"s"'];

export function mangledStatements(seed: number, count: number) {
  const change = fc.tuple(fc.constantFrom(...STATEMENTS), fc.nat(999), fc.nat(3), fc.constantFrom(...SPARE_PIECES));
  return fc.sample(fc.noBias(change), { seed, numRuns: count }).map(([statement, where, how, spare]) => {
    const pieces = statement.split(" ");
    const place = 1 + (where % pieces.length);
    pieces.splice(place, [0, 1, 1, pieces.length][how], ...(how < 2 ? [spare] : []));
    return pieces.join(" ");
  });
}

const FRAMES_ALLOWED = 12;

/** The judge gives BASIC's error message, "" if the statement ran, or `null` if it did not end. */
export async function romJudge(definition: MachineDefinition) {
  const machine = await bootedMachine(definition);
  const prompt = machine.saveState();
  return (statement: string) => {
    const lines = ['5 a=1:a$="abc":DIM z(2),y(2):DATA 1,2,3', `10 ${statement}`, "20 END", "30 RETURN"];
    const programs = [definition.dialect.tokenize(lines).program];
    machine.restoreState(prompt);
    drive(machine, machine.start({ media: mediumOfPrograms(programs), realTape: false, seed: 0 }));
    for (let frame = 0; frame < FRAMES_ALLOWED; frame++) {
      machine.runFrame();
      const { state, report } = machine.probe.status();
      if (state === "error") return report;
      if (state === "stopped") return "";
    }
    return null;
  };
}
