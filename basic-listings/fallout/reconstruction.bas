# machine: spectrum48
# name: fallout
# notation: typein
5 RANDOMIZE : REM Fallout: a reconstruction from the article, not the original listing
10 BORDER 1: PAPER 1: INK 7: BRIGHT 0: CLS
20 PRINT PAPER 6; INK 0; BRIGHT 1;" F A L L O U T   reconstruction "
30 FOR x=USR "a" TO USR "c"+7: READ z: POKE x,z: NEXT x
40 DATA 0,254,130,190,190,190,190,190,190,190,190,254,254,254,254,0,0,60,126,255,255,129,66,36
50 PRINT AT 2,23; INK 6;"Turns";AT 4,23;"Out";AT 7,23; INK 7;"Slide";AT 8,23;"the bars";AT 9,23;"to drop";AT 10,23;"all 8."
60 PRINT AT 13,23;"Try "; INK 6;"3r2";AT 15,23;"3"; INK 5;" bar";AT 16,23; INK 6;"r"; INK 5;" or l";AT 17,23; INK 6;"2"; INK 5;" steps"
70 DIM h(17,9): DIM n(9): DIM z$(3): LET sc=0: LET br=0
80 LET c$="726453264": REM the colour of each row
90 FOR y=2 TO 9
100 FOR x=1 TO 17: LET h(x,y)=1: NEXT x
110 FOR c=1 TO 4
120 LET h(INT (RND*16+1),y)=0
130 NEXT c
140 NEXT y
160 FOR x=1 TO 8
170 LET h(2*x,1)=100+x
180 NEXT x
190 LET n(1)=8: REM n counts the tokens in each row
200 LET first=1: LET last=9: GO SUB 1000
210 GO SUB 2000
220 GO SUB 1100
500 INPUT "Bar, l or r, steps: "; LINE z$
510 PRINT AT 21,0;TAB 31;" "
520 IF z$(1)<"1" OR z$(1)>"8" THEN PRINT AT 21,1; INK 6;"Start with a bar from 1 to 8": BEEP .2,-12: GO TO 500
530 LET d$=z$(2): IF d$="L" OR d$="R" THEN LET d$=CHR$ (CODE d$+32)
540 IF d$<>"l" AND d$<>"r" THEN PRINT AT 21,1; INK 6;"The direction is l or r": BEEP .2,-12: GO TO 500
550 IF z$(3)<"1" OR z$(3)>"9" THEN PRINT AT 21,1; INK 6;"End with steps from 1 to 9": BEEP .2,-12: GO TO 500
560 LET y=VAL z$(1)+1: LET dx=VAL z$(3)
570 IF d$="l" THEN GO SUB 3000
580 IF d$="r" THEN GO SUB 4000
590 LET br=br+1: BEEP .01,-5
600 LET first=y: LET last=y: GO SUB 1000
610 GO SUB 2000: GO SUB 1100
620 IF sc=8 THEN PRINT AT 21,1; PAPER 6; INK 0; BRIGHT 1;" All eight out in ";br;" turns! ": FOR c=0 TO 12 STEP 4: BEEP .1,c: NEXT c: STOP
630 LET dx=dx-1: IF dx>0 THEN GO TO 570
640 GO TO 500
1000 REM show rows first to last
1010 FOR r=first TO last
1020 IF r>1 THEN PRINT AT r+r,1;r-1
1030 LET k=VAL c$(r): LET v=r+r
1040 FOR x=1 TO 17: LET z=h(x,r): GO SUB 1500: NEXT x
1050 NEXT r
1100 PRINT AT 2,29;br;AT 4,29;sc;"/8"
1110 RETURN
1500 IF z=1 THEN PRINT PAPER 0; INK k;AT v-1,x+2;"{UDG A}";AT v,x+2;"{UDG B}": RETURN
1510 IF z=0 THEN PRINT PAPER 0;AT v-1,x+2;" ";AT v,x+2;" ": RETURN
1520 PRINT PAPER 0; BRIGHT 1;AT v-1,x+2;"{UDG C}"; INVERSE 1;AT v,x+2;CHR$ (z-52)
1530 RETURN
2000 FOR c=9 TO 1 STEP -1: IF n(c)=0 THEN GO TO 2140
2010 FOR x=1 TO 17: IF h(x,c)<100 THEN NEXT x: GO TO 2140
2030 LET ty=c: LET t=h(x,c)
2040 IF ty>=9 THEN GO TO 2100
2050 IF h(x,ty+1)<>0 THEN GO TO 2130
2060 LET h(x,ty)=0: LET n(ty)=n(ty)-1: LET v=ty+ty: LET z=0: GO SUB 1500
2070 LET ty=ty+1
2080 LET h(x,ty)=t: LET n(ty)=n(ty)+1: LET v=ty+ty: LET z=t: GO SUB 1500
2090 BEEP .02,24-2*ty: GO TO 2040
2100 LET h(x,9)=0: LET n(9)=n(9)-1: LET v=18: LET z=0: GO SUB 1500
2110 PRINT PAPER 0; BRIGHT 1; INVERSE 1;AT 19,2*(t-100)+2;CHR$ (t-52)
2120 LET sc=sc+1: BEEP .05,12: BEEP .1,24
2130 NEXT x
2140 NEXT c
2150 RETURN
3000 LET tm=h(1,y)
3010 FOR x=1 TO 16
3020 LET h(x,y)=h(x+1,y)
3030 NEXT x
3040 LET h(17,y)=tm
3050 RETURN
4000 LET tm=h(17,y)
4010 FOR x=17 TO 2 STEP -1
4020 LET h(x,y)=h(x-1,y)
4030 NEXT x
4040 LET h(1,y)=tm
4050 RETURN
