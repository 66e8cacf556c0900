import { openSource } from "../../src/intake/open-source.ts";
import type { SourceOptions } from "../../src/intake/source.ts";

export const utf8 = (text: string) => new TextEncoder().encode(text);
export const open = (input: string | Uint8Array, options: Partial<SourceOptions> = {}) =>
  openSource(typeof input === "string" ? utf8(input) : input, { file: "in.txt", ...options });
export const errorsOf = (source: Awaited<ReturnType<typeof open>>) =>
  source.diagnostics.filter((it) => it.severity === "error");

/** One listing for each family, written for these tests. Each has long lines, a remark, DATA and a `<`. */
export const SAMPLES = {
  spectrum48: [
    "10 REM Stars: a small game for 1 player, written to be wrapped by a page",
    "20 BORDER 0: PAPER 0: INK 7: CLS : DIM s(20): LET score=0: LET lives=3",
    '30 FOR n=1 TO 20: LET s(n)=INT (RND*32): PRINT AT n,s(n);"*": NEXT n',
    '40 PRINT AT 21,0;"Catch 20 stars before it\'s too late - go!";: BEEP .5,-3',
    "50 IF score<lives THEN LET score=score+1: GO SUB 100: GO TO 50",
    "60 DATA 10,20,30,40,50,60,70,80,90,100,110,120,130,140,150,160,170,180",
    "70 STOP",
    '100 PRINT AT 0,0;"Score ";score: RETURN',
  ],
  zx81: [
    "10 REM STARS, A SMALL GAME FOR 1 PLAYER, WRITTEN TO BE WRAPPED",
    "20 RAND",
    "30 LET S=0",
    "40 SCROLL",
    '50 PRINT AT 21,INT (RND*32);"*";TAB 0;"CATCH 20 STARS BEFORE THE END - GO"',
    '60 IF S<20 AND INKEY$<>"" AND PEEK (PEEK 16398+256*PEEK 16399)=23 THEN LET S=S+1',
    "70 GOTO 40",
  ],
  atari800: [
    "10 REM STARS: A SMALL GAME FOR 1 PLAYER, WRITTEN TO BE WRAPPED BY A PAGE",
    "20 GRAPHICS 7:SETCOLOR 2,0,0:DIM S(20),N$(10):SCORE=0:LIVES=3:POKE 752,1",
    "30 FOR N=1 TO 20:S(N)=INT(RND(0)*159):COLOR 1:PLOT S(N),N:DRAWTO S(N),N+2:NEXT N",
    '40 ? "Catch 20 stars before it\'s too late - go!":SOUND 0,121,10,8',
    "50 IF SCORE<LIVES THEN SCORE=SCORE+STICK(0)-14:GOSUB 100:GOTO 50",
    "60 DATA 10,20,30,40,50,60,70,80,90,100,110,120,130,140,150,160,170,180",
    "70 END",
    '100 PRINT "SCORE ";SCORE:RETURN',
  ],
  cpc6128: [
    "10 REM Stars: a small game for 1 player, written to be wrapped by a page",
    "20 MODE 1:BORDER 0:INK 0,0:PEN 1:DIM s(20):score=0:lives=3:DEFINT n",
    '30 FOR n=1 TO 20:s(n)=INT(RND*40)+1:LOCATE s(n),n:PRINT "*";CHR$(7);:NEXT n',
    '40 LOCATE 1,24:PRINT "Catch 20 stars before it\'s too late - go!":SOUND 1,239',
    "50 WHILE score<lives:score=score+1:IF score>1 THEN GOSUB 100 ELSE CLS",
    "60 DATA 10,20,30,40,50,60,70,80,90,100,110,120,130,140,150,160,170,180",
    "70 WEND:END",
    '100 PRINT "Score";score:RETURN',
  ],
};
