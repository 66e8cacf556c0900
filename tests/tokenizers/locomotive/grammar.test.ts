import { describe, expect, it } from "vitest";
import { locomotiveBasic11 as basic, locomotiveBasic10 } from "../../../tokenizers/locomotive/dialect.ts";

function faults(text: string, dialect = basic) {
  const line = `10 ${text}`;
  return dialect.parseLine(line).problems.map(({ code, start, end }) => `${code} ${line.slice(start, end)}`);
}

const piecesOf = (text: string) => basic.parseLine(`10 ${text}`).pieces;
const roles = (text: string) => piecesOf(text).flatMap(({ name, role }) => (role ? [`${name} ${role}`] : []));

describe("the grammar", () => {
  it.each([
    "GOTO10|syntax GOTO10",
    "FORi=1TO 10|syntax TO",
    "a=(1+2:CLS|syntax :",
    "IF a PRINT 1|syntax PRINT",
    "LOCATE 1;2|syntax ;",
    "POKE &Cooo,1|syntax ooo",
    "GOTO a|syntax a",
    "PRINT a 12|syntax 12",
    "MODE|syntax ",
    "DEFINT a-|syntax a-",
    "a$=1+2|type-mismatch 1+2",
    "RETURN:all done|unreachable-text all",
    "fill=1|needs-other-model =",
  ])("finds the fault in %s", (row) => {
    const [text, fault] = row.split("|");
    expect(faults(text)).toEqual([fault]);
  });

  it("says why a number that is too big is a syntax error", () => {
    expect(faults("a=1E39")).toEqual(["overflow 1E39", "syntax 1E39"]);
  });

  it("goes on after a fault, and after a jump that has an ELSE", () => {
    expect(faults("INK 1:PEN *")).toEqual(["syntax :", "syntax *"]);
    expect(faults("IF a THEN 20 ELSE MODE ,")).toEqual(["syntax ,"]);
  });

  it.each(["FRAME", "FILL 1", "GRAPHICS PEN 1", "a=b=<c", 'PRINT DEC$(5,"##")', "MOVE 1,2,3", "PRINT DERR"])(
    "says that %s needs BASIC 1.1",
    (text) => {
      expect(faults(text)).toEqual([]);
      expect(faults(text, locomotiveBasic10)).toEqual([expect.stringMatching(/^needs-other-model/)]);
    },
  );

  it("knows that BASIC 1.0 passes over text after a jump's line number", () => {
    expect(faults("GOSUB 20 draw it:MODE", locomotiveBasic10)).toEqual(["unreachable-text draw", "syntax "]);
  });

  it("lets BASIC 1.0 use the later keywords as names", () => {
    expect(faults("frame=1:derr=2:PRINT frame;derr", locomotiveBasic10)).toEqual([]);
  });
});

describe("pieces", () => {
  it("gives variables their roles", () => {
    expect(roles("DIM a$(n):FOR i%=1 TO 2:READ a$[i%]:NEXT i%")).toEqual([
      "A$() dimension",
      "N read",
      "I% loop",
      "A$() assign",
      "I% read",
      "I% next",
    ]);
    expect(roles("DEF FNf(x)=x+y:z=FN f(x)").join()).toBe(
      "FNF assign,X parameter,X parameter,Y read,Z assign,FNF read,X read",
    );
    expect(roles('DEFINT a-z:SAVE"x",b,1,2:|GET,@r')).toEqual(["R assign"]);
  });

  it("marks only jump targets as line references", () => {
    const pieces = piecesOf("IF ERL=5 THEN 20 ELSE ON a GOSUB 30,40:RESTORE 50:DELETE 60-70");
    expect(pieces.filter(({ kind }) => kind === "lineReference").map(({ value }) => value)).toEqual([20, 30, 40, 50]);
  });

  it("knows which spellings are one variable", () => {
    const names = ["A", "B()", "S", "FNS", "X", "A!"];
    const identity = basic.variableIdentity?.(["10 defint a - c:DEFSTR s", "20 REM DEFINT x"]);
    expect(names.map((name) => identity?.(name))).toEqual(["A%", "B%()", "S$", "FNS$", "X!", "A!"]);
  });
});
