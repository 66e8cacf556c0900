# machine: spectrum48
# name: othello
# notation: typein
10 GO TO 1000: REM Othello: a reconstruction from the article's prose, not the original ten lines
15 DEF FN n$(k)=("Blue" AND k=1)+("Red" AND k=2)
19 REM How many disks would a move on sq win? The POKEs loop back to statement 4 of line 30
20 LET won=0: FOR j=1 TO 8: IF b(sq+v(j))<>foe THEN NEXT j: RETURN
30 POKE 23618,30: LET x=sq+v(j): LET span=0: LET x=x+v(j): LET span=span+1: IF b(x)=foe THEN POKE 23620,4
40 IF b(x)=me THEN LET won=won+span: IF turning THEN FOR x=sq+v(j) TO x-v(j) STEP v(j): LET b(x)=me: LET hue=me: GO SUB 100: BEEP .01,12*me: NEXT x
50 NEXT j: RETURN
59 REM Choose from f$, the empty squares beside a disk: a square's worth, plus up to 4 for disks won
60 LET best=0: LET choice=0: FOR i=1 TO LEN f$: LET sq=CODE f$(i): IF w(sq)+4<=best THEN NEXT i: RETURN
70 GO SUB 20: IF won>4 THEN LET won=4
80 IF won AND w(sq)+won>best THEN LET best=w(sq)+won: LET choice=sq
90 NEXT i: RETURN
99 REM Draw a disk on square x
100 LET r=INT ((x-1)/10): LET c=x-1-10*r: PRINT PAPER 7; INK hue; BRIGHT 8;AT r+r+1,c+c;"{UDG A}{UDG B}";AT r+r+2,c+c;"{UDG C}{UDG D}": RETURN
199 REM Put a disk on sq, and bring f$ up to date
200 LET b(sq)=me: FOR i=1 TO LEN f$: IF CODE f$(i)<>sq THEN NEXT i
210 IF i<=LEN f$ THEN LET f$=f$( TO i-1)+f$(i+1 TO )
220 FOR j=1 TO 8: LET x=sq+v(j): IF w(sq)=40 THEN LET w(x)=20
230 IF b(x)=0 THEN LET b(x)=3: LET f$=(CHR$ x AND w(x)>10)+f$+(CHR$ x AND w(x)<=10)
240 NEXT j: RETURN
299 REM A turn
300 LET foe=3-me: LET turning=0: BORDER me
310 PRINT AT 4,28; PAPER 1;s(1);TAB 31;AT 7,28; PAPER 2;s(2);TAB 31
320 IF s(1)+s(2)=64 OR s(me)=0 OR passes=2 THEN GO TO 700
330 IF me>players THEN GO TO 500
340 PRINT AT 20,2;FN n$(me);" to move";TAB 31
350 INPUT "Row? "; LINE r$;"   Column? "; LINE c$
360 IF r$="0" AND c$="0" THEN GO TO 500
370 IF LEN r$<>1 OR LEN c$<>1 OR r$<"1" OR r$>"8" OR c$<"1" OR c$>"8" THEN PRINT AT 20,2;"Type 1 to 8, or 0 and 0";TAB 31: GO TO 410
380 LET sq=10*VAL r$+VAL c$+1: IF b(sq)=me OR b(sq)=foe THEN PRINT AT 20,2;"That square is taken";TAB 31: GO TO 410
390 GO SUB 20: IF won THEN GO TO 600
400 PRINT AT 20,2;"A move must trap a disk";TAB 31
410 BEEP .2,-12: GO TO 350
499 REM The computer moves, for itself or as help
500 PRINT AT 20,2;"Thinking for ";FN n$(me);TAB 31: GO SUB 60: LET sq=choice: IF sq THEN GO TO 600
510 PRINT AT 9+me,20;FN n$(me);TAB 25;"passes": BEEP .3,-5: LET passes=passes+1: LET me=foe: GO TO 300
599 REM Play on sq
600 IF newest THEN LET x=newest: LET hue=b(x): GO SUB 100
610 LET newest=sq: LET x=sq: LET hue=7-2*me: GO SUB 100: PRINT AT 9+me,20;FN n$(me);TAB 25;r;",";c;TAB 31
620 LET turning=1: GO SUB 20: GO SUB 200
630 LET s(me)=s(me)+won+1: LET s(foe)=s(foe)-won: LET passes=0: LET me=foe: GO TO 300
699 REM The end
700 IF s(1)=s(2) THEN BORDER 0: PRINT AT 20,2;"A draw, ";s(1);" each";TAB 31: STOP
710 LET me=1+(s(2)>s(1)): BORDER me: PRINT AT 20,2; PAPER me; BRIGHT 1;" ";FN n$(me);" wins, ";s(me);" to ";s(3-me);" "; PAPER 0; BRIGHT 0;TAB 31
720 FOR i=0 TO 12 STEP 4: BEEP .1,i: NEXT i: STOP
999 REM b() is 10 by 10: 0 empty, 1 blue, 2 red, 3 empty and in f$, 4 the rim
1000 BORDER 0: PAPER 0: INK 7: BRIGHT 0: CLS
1010 PRINT PAPER 4; INK 0; BRIGHT 1;" O T H E L L O   reconstruction "
1020 FOR i=0 TO 7: READ x,j: POKE USR "a"+i,x: POKE USR "b"+i,j: POKE USR "c"+7-i,x: POKE USR "d"+7-i,j: NEXT i
1030 DATA 0,0,7,224,31,248,63,252,63,252,127,254,127,254,127,254
1040 LET c$="{BRIGHT 1}  {BRIGHT 0}  ": LET c$=c$+c$+c$+c$+c$
1050 FOR r=1 TO 8: LET r$=c$(1+4*(r-2*INT (r/2)) TO )( TO 32): PRINT INK 6;AT 2,r+r;r;AT r+r+1,1;r; PAPER 7;r$;AT r+r+2,2;r$: NEXT r
1060 PRINT AT 4,20; PAPER 1;" Blue   ";AT 7,20; PAPER 2;" Red    "
1070 PRINT INK 5;AT 14,20;"Give a row";AT 15,20;"and column";AT 17,20;"0,0 to pass";AT 18,20;"or get help"
1080 DIM b(100): DIM w(100): DIM v(8): DIM s(2)
1090 FOR i=1 TO 10: LET b(i)=4: LET b(90+i)=4: LET b(10*i)=4: LET b(10*i-9)=4: NEXT i
1100 FOR j=1 TO 8: READ v(j): NEXT j: DATA -11,-10,-9,-1,1,9,10,11
1110 FOR r=1 TO 4: FOR c=1 TO 4: READ x: LET w(10*r+c+1)=x: LET w(10*r+10-c)=x: LET w(91-10*r+c)=x: LET w(100-10*r-c)=x: NEXT c: NEXT r
1120 DATA 40,5,20,18,5,1,9,10,20,9,15,14,18,10,14,14
1130 LET f$="": FOR k=1 TO 4: READ sq,me: LET x=sq: LET hue=me: GO SUB 100: GO SUB 200: LET s(me)=s(me)+1: NEXT k
1140 DATA 45,2,46,1,55,1,56,2
1150 INPUT "Players (1 or 2)? "; LINE r$: IF r$<>"1" AND r$<>"2" THEN GO TO 1150
1160 LET players=VAL r$: LET me=1: LET passes=0: LET newest=0: GO TO 300
