# machine: spectrum48
# name: fallout
# notation: typein
5 RANDOMIZE : REM Fallout: a reconstruction from the article, not the original listing
10 LET x=0: LET c=0: LET y=0: DIM h(17,9): LET v=0: LET z=0: DIM p$(18,51): DIM a$(51): DIM b$(51): DIM n(9): DIM z$(3): LET sc=0: LET br=0: LET e$="{PAPER 0} ": LET c$="{PAPER 7}{PAPER 2}{PAPER 6}{PAPER 4}{PAPER 5}{PAPER 3}{PAPER 2}{PAPER 6}{PAPER 4}": REM p$ is the grid's picture, a PAPER code and a character to a cell; n counts each row's tokens; c$ has its colour
20 BORDER 1: PAPER 1: INK 7: BRIGHT 0: CLS : PRINT PAPER 6; INK 0; BRIGHT 1;" F A L L O U T   reconstruction ": LET v=USR "a": FOR x=v TO v+23: READ z: POKE x,z: NEXT x: DATA 255,1,125,65,65,65,65,65,65,65,65,1,1,1,1,255,255,195,129,0,0,126,189,219
50 PRINT AT 2,23; INK 6;"Turns";AT 4,23;"Out";AT 7,23; INK 7;"Slide";AT 8,23;"the bars";AT 9,23;"to drop";AT 10,23;"all 8.";AT 13,23;"Try "; INK 6;"3r2";AT 15,23;"3"; INK 5;" bar";AT 16,23; INK 6;"r"; INK 5;" or l";AT 17,23; INK 6;"2"; INK 5;" steps"
90 FOR x=1 TO 17: LET h(x,2)=1: LET h(x,3)=1: LET h(x,4)=1: LET h(x,5)=1: LET h(x,6)=1: LET h(x,7)=1: LET h(x,8)=1: LET h(x,9)=1: NEXT x
100 FOR y=2 TO 9: LET v=y+y: LET d$=c$(v-1 TO v): LET t$=d$+"{UDG A}": LET t$=t$+t$+t$: LET t$=t$+t$+t$: LET a$=t$+t$: LET t$=d$+"{UDG B}": LET t$=t$+t$+t$: LET t$=t$+t$+t$: LET b$=t$+t$
120 FOR c=1 TO 4: LET x=INT (RND*16+1): LET h(x,y)=0: LET z=x+x+x: LET a$(z-2 TO z)=e$: LET b$(z-2 TO z)=e$: NEXT c: LET p$(v-1)=a$: LET p$(v)=b$: NEXT y
190 FOR x=1 TO 8: LET h(x+x,1)=100+x: NEXT x: LET n(1)=8: LET p$(1)="{PAPER 0} {PAPER 7}{UDG C}{PAPER 0} {PAPER 7}{UDG C}{PAPER 0} {PAPER 7}{UDG C}{PAPER 0} {PAPER 7}{UDG C}{PAPER 0} {PAPER 7}{UDG C}{PAPER 0} {PAPER 7}{UDG C}{PAPER 0} {PAPER 7}{UDG C}{PAPER 0} {PAPER 7}{UDG C}{PAPER 0} ": LET p$(2)="{PAPER 0} {PAPER 7}1{PAPER 0} {PAPER 7}2{PAPER 0} {PAPER 7}3{PAPER 0} {PAPER 7}4{PAPER 0} {PAPER 7}5{PAPER 0} {PAPER 7}6{PAPER 0} {PAPER 7}7{PAPER 0} {PAPER 7}8{PAPER 0} "
200 LET first=1: LET last=9: GO SUB 1000
210 GO SUB 2000
220 GO SUB 1110
500 INPUT "Bar, l or r, steps: "; LINE z$: PRINT AT 21,0,,
520 IF z$(1)<"1" OR z$(1)>"8" THEN PRINT AT 21,1; INK 6;"Start with a bar from 1 to 8": BEEP .2,-12: GO TO 500
530 LET d$=z$(2): IF d$="L" OR d$="R" THEN LET d$=CHR$ (CODE d$+32)
540 IF d$<>"l" AND d$<>"r" THEN PRINT AT 21,1; INK 6;"The direction is l or r": BEEP .2,-12: GO TO 500
550 IF z$(3)<"1" OR z$(3)>"9" THEN PRINT AT 21,1; INK 6;"End with steps from 1 to 9": BEEP .2,-12: GO TO 500
560 LET y=VAL z$(1)+1: LET dx=VAL z$(3)
570 IF d$="l" THEN GO SUB 3000
580 IF d$="r" THEN GO SUB 4000
600 LET br=br+1: BEEP .01,-5: LET first=y: LET last=y: GO SUB 1000: GO SUB 2000: GO SUB 1110
620 IF sc=8 THEN PRINT AT 21,1; PAPER 6; INK 0; BRIGHT 1;" All eight out in ";br;" turns! ": FOR c=0 TO 12 STEP 4: BEEP .1,c: NEXT c: STOP
630 LET dx=dx-1: IF dx>0 THEN GO TO 570
640 GO TO 500
1000 FOR c=first TO last: LET v=c+c: IF c>1 THEN PRINT AT v,1;CHR$ (47+c): REM show rows first to last
1010 PRINT INK 0; BRIGHT 1;AT v-1,3;p$(v-1);AT v,3;p$(v): NEXT c: RETURN
1110 PRINT AT 2,29;br;AT 4,29;sc;"/8": RETURN
1500 IF z=0 THEN LET t$=e$: LET u$=e$: GO TO 1530: REM put cell z in column x
1510 IF z=1 THEN LET t$=c$(v-1 TO v)+"{UDG A}": LET u$=c$(v-1 TO v)+"{UDG B}": GO TO 1530
1520 LET t$="{PAPER 7}{UDG C}": LET u$="{PAPER 7}"+CHR$ (z-52)
1530 PRINT INK 0; BRIGHT 1;AT v-1,x+2;t$;AT v,x+2;u$: LET z=x+x+x: LET p$(v-1,z-2 TO z)=t$: LET p$(v,z-2 TO z)=u$: RETURN
2000 FOR c=9 TO 1 STEP -1: IF c>last THEN NEXT c: REM only a token in or just above a changed row can fall
2005 IF c<first-1 THEN RETURN
2010 IF NOT n(c) THEN NEXT c: RETURN
2020 FOR x=1 TO 17: IF h(x,c)<100 THEN NEXT x: NEXT c: RETURN
2030 LET ty=c
2040 IF ty>=9 THEN GO TO 2100
2050 IF h(x,ty+1) THEN NEXT x: NEXT c: RETURN
2060 GO SUB 2150: LET ty=ty+1: LET h(x,ty)=t: LET n(ty)=n(ty)+1: LET v=v+2: LET z=t: GO SUB 1500: BEEP .01,24-v: GO TO 2040
2100 GO SUB 2150: PRINT PAPER 7; INK 0; BRIGHT 1;AT 19,2*(t-100)+2;CHR$ (t-52): LET sc=sc+1: BEEP .05,12: BEEP .1,24
2130 NEXT x: NEXT c: RETURN
2150 LET t=h(x,ty): LET h(x,ty)=0: LET n(ty)=n(ty)-1: LET first=c: LET v=ty+ty: LET z=0: GO TO 1500: REM lift token t out
3000 LET tm=h(1,y): FOR x=1 TO 16: LET h(x,y)=h(x+1,y): NEXT x: LET h(17,y)=tm
3050 LET v=y+y: LET p$(v-1)=p$(v-1,4 TO ): LET p$(v)=p$(v,4 TO ): LET x=17: LET z=tm: GO TO 1500
4000 LET tm=h(17,y): FOR x=17 TO 2 STEP -1: LET h(x,y)=h(x-1,y): NEXT x: LET h(1,y)=tm
4050 LET v=y+y: LET p$(v-1,4 TO )=p$(v-1): LET p$(v,4 TO )=p$(v): LET x=1: LET z=tm: GO TO 1500
