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
    ["code in a remark", "atari800", "10 REM X=X+1: IF X=4 THEN X=0"],
    ["unusual punctuation", "cpc6128", "10 x=1:IF x THEN PRINT x,x;:ELSE PRINT x;:"],
  ])("in a scan leaves %s", async (_, machine, sound) => {
    expect((await repair(machine, `1 PR1NT / ${sound}`)).listing).toBe(rows(`1 PRINT / ${sound}`));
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
