# machine: spectrum48
# name: othello
# notation: typein
10 GO TO 1000: REM Othello: a reconstruction from the article's prose, not the original listing
20 LET n=0: LET r$="": REM square s captures n disks, in the directions r$
30 FOR k=1 TO 8: IF b$(s+d(k))<>o$ THEN NEXT k: RETURN
40 LET d=d(k): LET q=s+d: LET q=q+d: IF b$(q)=o$ THEN POKE 23618,40: POKE 23620,3: REM NEWPPC and NSPPC: back to statement 3 (lines below 256 leave 23619 at 0)
50 IF b$(q)=p$ THEN LET n=n+(q-s)/d-1: LET r$=r$+CHR$ k
60 NEXT k: RETURN
100 LET m=0: LET m$="0": LET top=0: LET g=SGN (t(1)+t(2)-40.5): IF t(p)<5 THEN LET g=1: REM find the best move m; take little until late
110 FOR i=1 TO LEN f$: LET s=CODE f$(i): IF w$(s)<m$ THEN NEXT i: RETURN
120 GO SUB 20: IF n THEN LET v=40*CODE w$(s)+g*n+RND: IF v>top THEN LET top=v: LET m=s: LET m$=w$(s)
130 NEXT i: RETURN
150 LET y=INT (q/10): LET x=2*(q-10*y)-1: LET y=y+y+2: REM draw a disk on square q
160 PRINT BRIGHT 8; PAPER a; INK c;AT y,x;"{UDG A}{UDG B}";AT y+1,x;"{UDG C}{UDG D}": RETURN
200 LET a=4: IF last THEN LET q=last: LET c=VAL b$(q): GO SUB 150: REM play square s
210 LET b$(s)=p$: LET last=s: LET q=s: LET a=0: LET c=7-p-p: GO SUB 150: BEEP .03,12: LET a=4: LET c=p
220 FOR k=1 TO LEN r$: REM turn each captured run, by the same jump as line 40
230 LET d=d(CODE r$(k)): LET q=s+d: LET b$(q)=p$: GO SUB 150: BEEP .01,24: LET q=q+d: IF b$(q)=o$ THEN POKE 23618,230: POKE 23620,3
240 NEXT k: LET t(p)=t(p)+n+1: LET t(3-p)=t(3-p)-n: GO SUB 700
250 FOR i=1 TO LEN f$: IF CODE f$(i)<>s THEN NEXT i
260 LET f$=f$( TO i-1)+f$(i+1 TO )
270 FOR k=1 TO 8: LET q=s+d(k): IF w$(s)="9" THEN LET w$(q)="7": REM beside a taken corner is safe
280 IF b$(q)="." THEN LET b$(q)="+": LET f$=(CHR$ q AND w$(q)>"4")+f$+(CHR$ q AND w$(q)<"5")
290 NEXT k: RETURN
400 REM a turn of player p
410 GO SUB 750: BORDER p: PRINT AT 11,21; PAPER p; BRIGHT 1;" ";l$(p);"     ";AT 12,21;" to move  "
420 IF p>players THEN GO TO 500
430 INPUT "Row? "; LINE y$;"   Column? "; LINE x$: PRINT AT 20,0,,,,
440 IF y$="0" AND x$="0" THEN GO TO 500
450 IF LEN y$<>1 OR LEN x$<>1 OR y$<"1" OR y$>"8" OR x$<"1" OR x$>"8" THEN LET e$="Type 1 to 8, or 0 and 0": GO TO 490
460 LET s=VAL (y$+x$)+1: IF b$(s)>"0" THEN LET e$="That square is taken": GO TO 490
470 GO SUB 20: IF n THEN GO TO 550
480 LET e$="A move must capture a disk"
490 PRINT AT 21,1; INK 6;e$: BEEP .2,-12: GO TO 430
500 PRINT AT 12,21; PAPER p; BRIGHT 1;" thinking ": GO SUB 100: IF m THEN LET s=m: GO SUB 20: GO TO 550
510 PRINT AT 20,1; INK 6;l$(p, TO 5-p);" has to pass": BEEP .3,0
520 LET p=3-p: GO SUB 750: GO SUB 100: IF m THEN GO TO 410
530 GO TO 600
550 LET e$=STR$ (s-1): PRINT AT 21,0,,AT 21,1;l$(p, TO 5-p);" plays ";e$(1);",";e$(2);" and takes ";n
560 GO SUB 200: LET p=3-p: IF t(p) AND f$<>"" THEN GO TO 410
600 REM the end
610 LET p=(t(1)>t(2))+2*(t(2)>t(1)): LET e$="A draw": IF p THEN LET e$=l$(p, TO 5-p)+" wins"
620 BORDER p: PRINT AT 11,21; PAPER 6; INK 0; BRIGHT 1;" Game     ";AT 12,21;" over     "
630 PRINT AT 21,0,,AT 21,1; INK 6; BRIGHT 1;e$;", ";t(1+(p=2));" to ";t(2-(p=2))
640 FOR i=0 TO 12 STEP 4: BEEP .1,i: NEXT i: STOP
700 FOR i=1 TO 2: PRINT AT 3*i+2,24; PAPER 7; INK 0; BRIGHT 1;t(i);" ": NEXT i: RETURN
750 LET p$=CHR$ (48+p): LET o$=CHR$ (51-p): RETURN
1000 REM the busiest variables come first, where BASIC finds them soonest
1010 LET s=0: LET q=0: LET d=0: FOR k=1 TO 0: NEXT k: DIM d(8): DIM b$(100): DIM o$(1): DIM p$(1): DIM w$(100): DIM t(2): DIM l$(2,4)
1020 RANDOMIZE : BORDER 0: PAPER 0: INK 7: BRIGHT 0: CLS
1030 PRINT PAPER 4; INK 0; BRIGHT 1;" O T H E L L O   reconstruction "
1040 LET q=USR "a": FOR i=q TO q+31: READ n: POKE i,n: NEXT i
1050 DATA 0,7,31,57,51,103,111,127,0,224,248,252,252,254,254,254,127,127,127,63,63,31,7,0,254,254,254,252,252,248,224,0
1060 FOR k=1 TO 8: READ d(k): NEXT k: DATA -11,-10,-9,-1,1,9,10,11
1070 LET e$="{BRIGHT 1}  {BRIGHT 0}  ": LET e$=e$+e$+e$+e$+e$: PRINT AT 3,3; INK 6;"1 2 3 4 5 6 7 8"
1080 FOR y=1 TO 8: LET r$=e$( TO 32): LET e$=e$(5 TO )+e$( TO 4)
1090 PRINT AT y+y+2,1; INK 6;y;" "; PAPER 4;r$;AT y+y+3,3;r$: NEXT y
1100 REM b$ is the board, with square 10*row+column+1: # rim, . empty, + empty beside a disk, 1 Blue, 2 Red
1110 LET b$="##########"+"#........#"+"#........#"+"#..++++..#"+"#..+21+..#"+"#..+12+..#"+"#..++++..#"+"#........#"+"#........#"+"##########"
1120 REM w$ is the worth of each square, and f$ lists the + squares, good ones first
1130 LET w$="0000000000"+"0927667290"+"0213333120"+"0735445370"+"0634444360"+"0634444360"+"0735445370"+"0213333120"+"0927667290"+"0000000000"
1140 LET f$="": FOR i=1 TO 12: READ s: LET f$=f$+CHR$ s: NEXT i: DATA 34,37,64,67,35,36,44,47,54,57,65,66
1150 LET a=4: FOR i=1 TO 4: READ q: LET c=VAL b$(q): GO SUB 150: NEXT i: DATA 45,46,55,56
1160 LET l$(1)="Blue": LET l$(2)="Red"
1170 FOR i=1 TO 2: LET t(i)=2: PRINT PAPER 7; BRIGHT 1; INK i;AT 3*i+1,21;"{UDG A}{UDG B} ";l$(i);"   ";AT 3*i+2,21;"{UDG C}{UDG D}        ": NEXT i: GO SUB 700
1180 PRINT AT 17,21; INK 5;"Type "; INK 6;"0"; INK 5;" and";AT 18,21; INK 6;"0"; INK 5;" for help";AT 19,21;"or to pass"
1190 INPUT "Players (1 or 2)? "; LINE e$: IF e$<>"1" AND e$<>"2" THEN GO TO 1190
1200 LET players=VAL e$: LET p=1: LET last=0: GO TO 400
