import { describe, expect, it } from "vitest";
import { repairSource } from "../../../src/intake/repair/repair-source.ts";
import { errorsOf, open } from "../samples.ts";

const rows = (text: string) => `${text.replaceAll(" / ", "\n")}\n`;
const repair = async (machine: string, text: string) => repairSource(await open(rows(text), { machine }));

describe("repair", () => {
  it("keeps every line number and jump of a listing that is only a part", async () => {
    const { listing } = await repair(
      "cpc6128",
      '100 M0DE 1:v1=5:h1=2 / 110 GOSUB 1000:GOSUB 2800 / 120 IF vl>3 THEN GOTO 8200 / 130 PRlNT STRING*(v1,"-");h1 / 200 LOCATE hI,1O / 2000 PRINT "ONE":RETURN / 4000 PRINT "TWO":RETURN',
    );
    expect(listing).toBe(
      rows(
        '100 MODE 1:v1=5:h1=2 / 110 GOSUB 1000:GOSUB 2800 / 120 IF v1>3 THEN GOTO 8200 / 130 PRINT STRING$(v1,"-");h1 / 200 LOCATE h1,10 / 2000 PRINT "ONE":RETURN / 4000 PRINT "TWO":RETURN',
      ),
    );
  });

  it.each([
    ["* for $", "spectrum48", '10 LET a$="x" / 20 PRINT CHR* 65;LEN a*', '10 LET a$="x" / 20 PRINT CHR$ 65;LEN a$'],
    ["S for $", "cpc6128", '10 aS=INKEYS:IF a$="" THEN 10', '10 a$=INKEY$:IF a$="" THEN 10'],
    ["0$ for O$", "zx81", '10 LET 0$="A" / 20 PRINT O$', '10 LET O$="A" / 20 PRINT O$'],
    [
      "slashed zeros",
      "zx81",
      "10 CLS / 28 CLS / 36 CLS / 40 CLS / 58 GOTO 28 / 66 STOP / 70 CLS",
      "10 CLS / 20 CLS / 30 CLS / 40 CLS / 50 GOTO 20 / 60 STOP / 70 CLS",
    ],
    [
      "small letters among capitals",
      "zx81",
      "10 LET X=1O / 20 LET Z=X / 30 PRINT X,z",
      "10 LET X=10 / 20 LET Z=X / 30 PRINT X,Z",
    ],
    [
      "a variable that is always seen as a digit",
      "spectrum48",
      '10 LET 1=9: LET a=5 / 20 PRINT AT a,1;"x" / 30 IF 1>0 THEN PRINT AT a,1;" ": LET 1=1-1 / 40 IF 1<31 THEN PRINT AT a,1;" ": LET 1=1+1 / 50 LET a=a+1',
      '10 LET l=9: LET a=5 / 20 PRINT AT a,l;"x" / 30 IF l>0 THEN PRINT AT a,l;" ": LET l=l-1 / 40 IF l<31 THEN PRINT AT a,l;" ": LET l=l+1 / 50 LET a=a+1',
    ],
    [
      "capitals among small names",
      "cpc6128",
      "10 Lives=3:band=2:FOR F=1 TO band / 20 PR1NT F,Lives:NEXT",
      "10 lives=3:band=2:FOR f=1 TO band / 20 PRINT f,lives:NEXT",
    ],
    [
      "an L among names that are mostly small",
      "cpc6128",
      "10 Lin=3:band=2:gap=1:A=4 / 20 PR1NT lin+band*gap+A",
      "10 lin=3:band=2:gap=1:A=4 / 20 PRINT lin+band*gap+A",
    ],
    [
      "a numeric name beside a string",
      "cpc6128",
      '10 b$="A":PR1NT b$ / 20 bg="" / 30 b$=b$+"C":IF bg="" THEN 20',
      '10 b$="A":PRINT b$ / 20 b$="" / 30 b$=b$+"C":IF b$="" THEN 20',
    ],
    [
      "marks that were read twice",
      "cpc6128",
      '10 t=1:a=2:b=3:c=4:PR1NT t,a,b,c / 15 t=t+1:a=a+b / 20 t=t4+1:DRAWR --639,t / 30 PRINT""Y/N" ;',
      '10 t=1:a=2:b=3:c=4:PRINT t,a,b,c / 15 t=t+1:a=a+b / 20 t=t+1:DRAWR -639,t / 30 PRINT"Y/N" ;',
    ],
    ["slashed zeros in binary", "spectrum48", "1@ CLS / 2@ POKE 9,BIN 88111180", "10 CLS / 20 POKE 9,BIN 00111100"],
    ["a character that the CPC would drop", "cpc6128", "10 FOR £=1 TO 9:PRINT f:NEXT", "10 FOR f=1 TO 9:PRINT f:NEXT"],
    ["abbreviations", "atari800", "10 GR.0:P0S.1,2:5E.2,0,0:G.1O", "10 GR.0:POS.1,2:SE.2,0,0:G.10"],
    ["a space before a subscript", "atari800", "10 DIM D(9):D (1)=1O", "10 DIM D(9):D(1)=10"],
    ["one slip in a sound scan", "cpc6128", "10 x=1:y=2 / 20 PRINT CHRS(x+y)", "10 x=1:y=2 / 20 PRINT CHR$(x+y)"],
    [
      "lines run together",
      "atari800",
      "10 X=1 20 PRINT X 30 GOTO 10 / 40 END",
      "10 X=1 / 20 PRINT X / 30 GOTO 10 / 40 END",
    ],
  ])("knows %s", async (_, machine, scanned, mended) => {
    expect((await repair(machine, scanned)).listing).toBe(rows(mended));
  });

  it.each([
    ["names that are both set and read", "atari800", "10 OT=1:CT=2:N5=5:N6=6:? OT,CT,N5,N6"],
    ["names that another part sets", "spectrum48", "10 LET XP=1: LET I=2: POKE XP,I: POKE YP,J"],
    ["a number like another", "atari800", "10 POKE 704,2:POKE 204,2:POKE 53760,1:POKE 53768,1"],
    ["an odd number that is in order", "atari800", "10 GOTO 39 / 20 ? / 30 ? / 39 ? / 50 ? / 60 ?"],
    ["names in both cases", "spectrum48", "10 LET X=1: LET A=2: LET band=X+A: PRINT band"],
    ["a name like one that is set", "atari800", "10 C1=1:C2=2:? C1,C2,CL,C1 / 20 ? CL+C1"],
    ["code in a remark", "atari800", "10 REM X=X+1: IF X=4 THEN X=0"],
    ["unusual punctuation", "cpc6128", "10 x=1:IF x THEN PRINT x,x;:ELSE PRINT x;:"],
  ])("in a scan leaves %s", async (_, machine, sound) => {
    expect((await repair(machine, `1 PR1NT / ${sound}`)).listing).toBe(rows(`1 PRINT / ${sound}`));
  });

  it.each([
    ["atari800", "1 PR1NT / 10 TI=PEEK(20):T=5 / 20 IF TI/60>T THEN 10 / 30 IF TI/60>T1 THEN 10", "10 TI=PEEK(20)"],
    ["cpc6128", '10 gem$="A":a$="B":PR1NT gem$,a$ / 20 PRINT gemS:x=1:r=2 / 30 gemx(r,x)=x', "30 gemx(r,x)=x"],
  ])("does not rename a name that is set because another is misread (%s)", async (machine, scanned, kept) => {
    expect((await repair(machine, scanned)).listing).toContain(kept);
  });

  it("takes no 8 for a marked zero until the scan has made that mistake", async () => {
    const sound =
      "30 SYMBOL 200,60,102,102,102,102,102,102,60 / 35 PRINT CHR$(200):PRINT CHR$(200):PRINT CHR$(200) / 40 SYMBOL 201,60,102,182,102,60:PRINT CHR$(208)";
    expect((await repair("cpc6128", `1@ CLS:MODE @ / 2@ CLS / ${sound}`)).listing).toBe(
      rows(`10 CLS:MODE 0 / 20 CLS / ${sound}`),
    );
  });

  it("does not suggest a name that looks little like the number in its place", async () => {
    const text =
      "10 DIM A(10,2O) / 20 LET D=5 / 30 FOR J=1 TO 10 / 40 LET A(J,1)=D / 50 LET A(J,20)=D / 60 LET A(1,J)=D / 70 LET A(10,J)=D / 80 NEXT J / 90 PR1NT A(D,D)";
    expect((await repair("zx81", text)).suggested).toEqual([]);
  });

  it("does not doubt a keyword for being rare", async () => {
    const text = "# dialect: turbo-basic-xl / 10 X=DPEEK(88):Y=PEEK(20):? X,Y / 20 ? DPEEK(560)+PEEK(19)";
    expect(await repair("atari800", text)).toMatchObject({ applied: [], suggested: [] });
  });

  it("replaces what the ZX81 lacks, and says so", async () => {
    const text = '10 PRINT "THAT WAY\'S BLOCKED!" / 20 PRINT "RATING IS ";INT (RND*100);"%" / 30 PRINT "AGH!!"';
    const { listing, applied } = await repair("zx81", text);
    expect(listing).toBe(
      rows('10 PRINT "THAT WAYS BLOCKED." / 20 PRINT "RATING IS ";INT (RND*100);" PER CENT" / 30 PRINT "AGH.."'),
    );
    expect(applied[0].reason).toBe("This machine has no ', so it is left out.");
    expect(errorsOf(await open(rows(text), { machine: "zx81", errata: applied }))).toEqual([]);
  });

  it("leaves them where the machine has them", async () => {
    expect((await repair("spectrum48", '10 PRINT "IT\'S 5%!"')).applied).toEqual([]);
  });
});
