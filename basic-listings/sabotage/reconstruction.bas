# machine: cpc6128
# name: SABOTAGE
10 REM SABOTAGE: a reconstruction, written from Copper France's description
20 REM It is not his listing. It runs on the 464 and the 6128.
30 DEFINT a-z:CLS:PRINT "SABOTAGE, a reconstruction":GOSUB 2000
40 '
100 REM A game: a score, o charges left, b() map (1 ammunition, 2 wall, 3 charge)
110 a=0:o=10:n=165:f=1:DIM b(32,23),p(32,23):GOSUB 1500
120 REM A round: s,t saboteur, g,h guard, m his delay, q,r charge, b its fuse
130 GOSUB 1300:b=0:c=0:d=0:m=o+2:f=f+2:g=16:h=12
140 WHILE b(g,h):g=g+1:WEND
150 IF RND<0.5 THEN s=2+29*INT(RND*2):t=4+INT(RND*17) ELSE s=3+INT(RND*28):t=3+19*INT(RND*2)
160 s$=s$(2):LOCATE 2*g,h:PRINT g$;:k$="CURSOR KEYS move, SPACE lays a charge":GOSUB 1400
170 WHILE INKEY$<>"":WEND
180 REM The saboteur blinks, and the guard waits, until a key is pressed
190 k$=INKEY$:IF k$<>"" THEN 220
200 i=(i+1) MOD 32:IF i MOD 8=0 THEN POKE mo,2:LOCATE 2*s,t:IF i THEN PRINT s$; ELSE PRINT e$;
210 POKE mo,1:CALL &BD19:GOTO 190
220 POKE mo,2:LOCATE 2*s,t:PRINT s$;:beat!=TIME:GOTO 330
230 '
300 REM The saboteur. The key buffer catches a tap, and INKEY a key that is held
310 POKE mo,1:WHILE TIME<beat!:WEND
320 beat!=TIME:k$=INKEY$:POKE mo,2
330 beat!=beat!+42:IF k$<>"" THEN k=(INSTR(keys$,k$)+1)\2:GOTO 350
340 j=JOY(0):k=0:IF INKEY(0)>=0 OR j=1 THEN k=1 ELSE IF INKEY(2)>=0 OR j=2 THEN k=2 ELSE IF INKEY(8)>=0 OR j=4 THEN k=3 ELSE IF INKEY(1)>=0 OR j=8 THEN k=4
350 IF k=0 THEN 410
360 IF k>4 THEN IF b THEN 410 ELSE q=s:r=t:b=18:b(q,r)=3:SOUND 2,60,6,12:LOCATE 2*q,r:PRINT b$;:GOTO 410
370 s$=s$(k):x=s+u(k):y=t+v(k):LOCATE 2*s,t:IF b(x,y) OR (x=g AND y=h) THEN PRINT s$;:GOTO 410
380 IF b(s,t) THEN PRINT b$; ELSE PRINT e$;
390 s=x:t=y:LOCATE 2*s,t:PRINT s$;:SOUND 1,0,1,5,0,0,20
400 REM The fuse
410 IF b THEN b=b-1:SOUND 2,40+4*b,2,9:IF b=0 THEN 800
420 '
500 REM The guard moves on every other beat. p() is f where he has been once, f+1 twice
510 IF m THEN m=m-1:GOTO 310
520 stride=NOT stride:IF stride THEN 700
530 u=s-g:v=t-h:IF ABS(u)<3 AND ABS(v)<3 THEN 570
540 IF v=0 OR (u<>0 AND RND<0.5) THEN x=g+SGN(u):y=h ELSE x=g:y=h+SGN(v)
550 IF b(x,y)=0 AND p(x,y)<f THEN 620
560 REM He is near, or cannot get nearer: any new square, or else one used once
570 k=INT(RND*4):FOR p=f TO f+1:FOR i=k TO k+3:j=1+(i AND 3):x=g+u(j):y=h+v(j)
580 IF b(x,y)=0 AND p(x,y)<p THEN w=x:z=y:i=9:p=f+9
590 NEXT i,p:IF p<f+9 THEN f=f+2:GOTO 700
600 x=w:y=z
610 '
620 p(x,y)=MAX(f,p(x,y)+1):LOCATE 2*g,h:PRINT e$;:g=x:h=y:LOCATE 2*g,h:PRINT g$;
630 '
690 REM He shoots along a clear row or column, up to ten squares
700 IF s<>g AND t<>h THEN 310
710 u=SGN(s-g):v=SGN(t-h):k=ABS(s-g+t-h):IF k>10 THEN 310
720 i=1:WHILE i<k AND b(g+u*i,h+v*i)=0:i=i+1:WEND:IF i<k THEN 310
730 SOUND 4,30,40,15,1,0,3:FOR j=0 TO 5:FOR i=1 TO k-1:LOCATE 2*(g+u*i),h+v*i:PRINT shot$(ABS(v),j AND 1);:NEXT i:CALL &BD19:NEXT j
740 POKE mo,1:LOCATE #1,s,t:PRINT #1,CHR$(232);:k$="SHOT BY THE GUARD":GOTO 1100
750 '
800 REM The blast takes 9 squares. Ammunition there joins q(),r(), which hold 50
810 POKE mo,1:e=1:q(1)=q:r(1)=r:b(q,r)=0:k=0:BORDER 3:INK 3,24
820 k=k+1:GOSUB 1000:PRINT #4,STRING$((x-w+1)*(y-z+1),232);:SOUND 132,900,60,15,1,0,16+(k AND 15)
830 FOR i=w TO x:FOR j=z TO y:IF b(i,j) THEN b(i,j)=0:a=a+10:IF e<50 THEN e=e+1:q(e)=i:r(e)=j
840 NEXT j,i:IF ABS(s-q(k))<2 AND ABS(t-r(k))<2 THEN c=1
850 IF ABS(g-q(k))<2 AND ABS(h-r(k))<2 THEN d=1
860 IF k<e THEN 820
870 BORDER 0:o=o-1:a=a+200*d:GOSUB 1200:IF c THEN k$="CAUGHT IN THE BLAST":GOTO 1100
880 IF d THEN k$="The guard is down: 200 points":GOSUB 1400:POKE mo,1
890 FOR i=1 TO 25+50*d:CALL &BD19:NEXT i
900 PAPER #4,0:FOR k=1 TO e:GOSUB 1000:CLS #4:NEXT k:PAPER #4,2:INK 3,26
910 IF o=0 THEN k$="MISSION COMPLETE":GOTO 1100
920 POKE mo,2:LOCATE 2*s,t:PRINT e$;:LOCATE 2*g,h:PRINT e$;:n=20:GOTO 130
930 '
990 REM Window 4 is the squares round blast k, short of the walls
1000 w=MAX(q(k)-1,2):x=MIN(q(k)+1,31):z=MAX(r(k)-1,3):y=MIN(r(k)+1,22):WINDOW #4,w,x,z,y:RETURN
1010 '
1090 REM The end
1100 best=MAX(best,a):GOSUB 1200:k$=k$+". FINAL SCORE"+STR$(a):GOSUB 1400
1110 POKE mo,1:LOCATE #3,1,25:PRINT #3,"Press ENTER to play again";
1120 FOR i=0 TO 3:IF o=0 AND c=0 THEN SOUND 1,239-40*i,15,12 ELSE SOUND 1,400+90*i,20,12
1130 NEXT i
1140 k$=INKEY$:IF k$<>CHR$(13) AND k$<>"X" THEN 1140
1150 ERASE b,p:INK 3,26:GOTO 110
1160 '
1190 REM The panel
1200 POKE mo,1:LOCATE 34,4:PRINT USING"#####";a;:LOCATE 34,7:PRINT USING"#####";best;
1210 POKE mo,2:FOR i=0 TO 9:LOCATE 68+2*(i MOD 5),10+i\5:IF i<o THEN PRINT b$; ELSE PRINT e$;
1220 NEXT i:POKE mo,1:RETURN
1230 '
1290 REM n tries at adding ammunition. The path along the walls stays free
1300 POKE mo,2:FOR i=1 TO n:x=2.5+RND*28:y=3.5+RND*18:b(x,y)=1:LOCATE 2*x,y:PRINT x$;:NEXT i:RETURN
1310 '
1390 REM A message under the map
1400 POKE mo,1:LOCATE 1,24:PRINT k$;SPACE$(40-LEN(k$));:POKE mo,2:RETURN
1410 '
1490 REM The walls and the lettering
1500 POKE mo,2:CLS:POKE mo,1:PRINT "SABOTAGE";:LOCATE #2,11,1:PRINT #2,"a reconstruction";
1510 RESTORE 2900:FOR i=1 TO 6:READ x,y,k$:LOCATE #2,x,y:PRINT #2,k$;:NEXT i:GOSUB 1200
1520 POKE mo,2:LOCATE 68,16:PRINT s$(2);:LOCATE 68,18:PRINT g$;:LOCATE 68,20:PRINT x$;
1530 LOCATE 1,2:PRINT t$;:LOCATE 1,23:PRINT t$;:FOR i=2 TO 31:b(i,2)=2:b(i,23)=2:NEXT i
1540 FOR i=3 TO 22:b(1,i)=2:b(32,i)=2:LOCATE 2,i:PRINT m$;:LOCATE 64,i:PRINT m$;:NEXT i:RETURN
1550 '
1990 REM A tile is a backspace and two MODE 2 characters, each of four MODE 1 pixels
2000 SYMBOL AFTER 208:DIM tile$(11),shape$(1),q(50),r(50),u(4),v(4),s$(4),shot$(1,1):RESTORE 3010
2010 FOR i=0 TO 23:READ s,t,u,v,w,x,y,z:j=i\12:shape$(j)=shape$(j)+CHR$(25)+CHR$(208+i)+CHR$(s)+CHR$(t)+CHR$(u)+CHR$(v)+CHR$(w)+CHR$(x)+CHR$(y)+CHR$(z):NEXT i
2020 REM One PRINT does MODE 2, PAPER 0, BORDER 0, four INKs and 25 SYMBOLs
2030 PRINT "{EOT}2{SO}0{GS}@@{FS}0@@{FS}1KK{FS}2FF{FS}3ZZ{EM}{&E8 49 2A 1C F7 38 54 92 10}";shape$(0);shape$(1);
2040 FOR i=0 TO 11:tile$(i)=CHR$(8)+CHR$(208+2*i)+CHR$(209+2*i):NEXT i
2050 m$=tile$(0):x$=tile$(1):g$=tile$(2):b$=tile$(7):e$=CHR$(8)+"  ":t$=""
2060 FOR i=0 TO 3:s$(i+1)=tile$(3+i):shot$(i\2,i AND 1)=tile$(8+i):NEXT i
2070 FOR i=1 TO 32:t$=t$+MID$(m$,2):NEXT i:v(1)=-1:v(2)=1:u(3)=-1:u(4)=1
2080 REM Each cursor key beside its joystick code
2090 keys$=CHR$(240)+CHR$(11)+CHR$(241)+CHR$(10)+CHR$(242)+CHR$(8)+CHR$(243)+CHR$(9)+" XZ"
2100 REM The screen shows MODE 1. The byte at mo is the mode that PRINT believes in
2110 CALL &BD1C,1:is464=(PEEK(&B1C8)=2):IF is464 THEN mo=&B1C8 ELSE mo=&B7C3
2120 REM The 464 also needs MODE 1's pixel masks, or all its text is in pen 1
2130 POKE mo,1:IF is464 THEN FOR i=0 TO 3:POKE mo+7+i,&88/2^i:NEXT i
2140 PEN #1,3:PAPER #1,2:PEN #2,1:PEN #3,2:PEN #4,3:PAPER #4,2
2150 ENV 1,15,-1,4:SPEED KEY 255,255:ON BREAK GOSUB 2200:RETURN
2160 '
2190 REM ESC twice leaves the machine fit to use
2200 SPEED KEY 30,2:MODE 1:PEN 3:END
2210 '
2900 DATA 34,3,SCORE,34,6,BEST,34,9,CHARGES,36,16,YOU,36,18,GUARD,36,20,AMMO
3000 REM Wall, ammunition, guard, saboteur (4 ways), charge, shots (2 across, 2 down)
3010 DATA 15,15,15,0,11,11,11,0,11,11,11,0,15,15,15,0
3020 DATA 51,119,115,112,112,112,48,0,204,232,236,224,224,224,192,0
3030 DATA 3,7,51,7,158,3,2,102,12,14,204,14,240,12,4,102
3040 DATA 153,187,119,35,35,51,34,102,153,221,232,76,76,204,68,102
3050 DATA 51,49,17,119,187,51,34,102,204,200,136,232,221,204,68,102
3060 DATA 51,49,17,255,17,51,102,204,136,136,136,142,142,204,102,34
3070 DATA 17,17,17,23,23,51,102,68,204,200,136,255,136,204,102,51
3080 DATA 0,0,3,7,47,15,7,3,85,170,136,12,14,14,12,8
3090 DATA 0,0,0,63,0,0,0,0,0,0,0,0,63,0,0,0
3100 DATA 0,0,0,0,63,0,0,0,0,0,0,63,0,0,0,0
3110 DATA 1,1,17,17,0,0,0,0,0,0,0,0,8,8,136,136
3120 DATA 0,0,0,0,1,1,17,17,8,8,136,136,0,0,0,0
