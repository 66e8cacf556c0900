# Model-labelled, from the scanned text and from runs on emulators. The printed page has not been seen.
version: 1
errata:
  - line: 1
    replace: "0::REM"
    with: "0:REM"
    kind: scan
    reason: BASIC refuses an empty statement.
  - line: 1
    replace: "REM    BY"
    with: "REM LINES OF ACTION BY"
    kind: conjecture
    reason: BASIC drops spaces after REM, so some text stood here, perhaps in inverse video. The wording is invented.
  - line: 2
    replace: "C8tC1"
    with: "C8+C1"
    kind: scan
    reason: C9 is 9, the width of a square.
  - line: 5
    replace: "PLAYERS (20)"
    with: "PLAYER$(20)"
    kind: scan
    reason: The same line fills PLAYER$ to 20 characters.
  - line: 7
    replace: "GOSUS"
    with: "GOSUB"
    kind: scan
    reason: A misread keyword.
  - line: 8
    replace: "D0 YOU"
    with: "DO YOU"
    kind: scan
    reason: A zero for the letter O, in the prompt.
  - line: 10
    replace: "MO(C7)"
    with: "MOVT(C7)"
    kind: scan
    reason: Nothing uses MO, and lines 412, 460 and 1010 need MOVT, which has no other DIM.
  - line: 15
    replace: "CI2"
    with: "C12"
    kind: scan
    reason: Nothing sets CI2; 12 is the column of the square in PT.
  - line: 50
    replace: "INEN"
    with: "THEN"
    kind: scan
    reason: A misread keyword.
  - line: 50
    replace: "STICK(1):TR=STRIG(1)"
    with: "STICK(I):TR=STRIG(I)"
    kind: scan
    reason: Each player has a port of their own, by the article and line 3145; as scanned both would read the second.
  - line: 63
    replace: "RX"
    with: "DX"
    kind: scan
    reason: Nothing sets RX, and the cursor could pass the right edge.
  - line: 65
    replace: "DV"
    with: "DY"
    kind: scan
    reason: Nothing sets DV, and the cursor could pass the bottom edge.
  - line: 115
    replace: "G0SUB"
    with: "GOSUB"
    kind: scan
    reason: A misread keyword.
  - line: 135
    replace: '""'
    with: '"NOT YOUR MAN"'
    kind: conjecture
    reason: Only a line break is left between the quotes. Lines 302 and 303 come here, and line 3144 promises a reason. The wording is invented.
  - line: 140
    replace: ": RETURN"
    with: ":RETURN"
    kind: scan
    reason: LIST prints no space here. The tokens are the same.
  - line: 203
    replace: "PT/(C10)"
    with: "PT/C10)"
    kind: scan
    reason: One bracket too many; lines 363, 365 and 600 have the same sum.
  - line: 205
    replace: "COUNT=CO"
    with: "COUNT=C0"
    kind: scan
    reason: The letter O for a zero; compare lines 210, 220 and 230.
  - line: 225
    replace: "U1=T=UPT"
    with: "U1PT=UPT"
    kind: scan
    reason: As in line 215. As scanned it is a comparison, and one diagonal is miscounted.
  - line: 250
    replace: "C(    )UNT"
    with: "COUNT"
    kind: scan
    reason: The O has come apart; line 420 has the same statement.
  - line: 380
    replace: "380 "
    with: "300 "
    kind: scan
    reason: It is printed between 270 and 302, and line 53 calls 300.
  - line: 3O3
    replace: "3O3 "
    with: "303 "
    kind: scan
    reason: The letter O for a zero.
  - line: 3O3
    replace: "IF Z="
    with: "IF I="
    kind: scan
    reason: It is line 302 for the other player, and Z is a colour.
  - line: 385
    replace: "385 "
    with: "305 "
    kind: scan
    reason: It is printed between 303 and 320, and line 320 calls 305.
  - line: 338
    replace: '""'
    with: '"WRONG NUMBER OF SQUARES"'
    kind: conjecture
    reason: An empty message before the buzz, where line 3144 promises a reason. The wording is invented.
  - line: 350
    replace: "-KS"
    with: "-K5"
    kind: scan
    reason: Nothing sets KS, so moves up or left would have a step of 0.
  - line: 358
    replace: '""'
    with: '"YOUR OWN MAN IS THERE"'
    kind: conjecture
    reason: An empty message, as in line 338. The wording is invented.
  - line: 358
    replace: "GOTO 31"
    with: "GOTO 35"
    kind: conjecture
    reason: There is no line 31, and 338 and 390 go to 35. The line is never reached, so the slip may be the author's.
  - line: 365
    replace: "P4*"
    with: "P*"
    kind: scan
    reason: Nothing sets P4; compare lines 363 and 600.
  - line: 368
    replace: "KHT"
    with: "KNT"
    kind: scan
    reason: Nothing sets KHT.
  - line: 390
    replace: '""'
    with: '"CANNOT JUMP AN OPPONENT"'
    kind: conjecture
    reason: An empty message, as in line 338. The wording is invented.
  - line: 412
    replace: "ZF"
    with: "IF"
    kind: scan
    reason: A misread keyword.
  - line: 500
    replace: "75,18,12"
    with: "75,10,12"
    kind: scan
    reason: Distortions end at 14, line 550 uses 10, and the scan often has 8 for 0.
  - line: 500
    replace: "TO 188"
    with: "TO 100"
    kind: scan
    reason: Lines 520, 550 and 580 count to 100.
  - line: 700
    replace: '""'
    with: '"{CLEAR}"'
    kind: conjecture
    reason: An empty string does nothing here; it usually holds the code that clears the screen.
  - line: 700
    replace: "788"
    with: "708"
    kind: scan
    reason: Line 800 cycles 708, the grid's colour.
  - line: 800
    replace: '""'
    with: '"{CLEAR}"'
    kind: conjecture
    reason: As in line 700.
  - line: 805
    replace: "NEHT"
    with: "NEXT"
    kind: scan
    reason: A misread keyword.
  - line: 810
    replace: "PLAVER$"
    with: "PLAYER$"
    kind: scan
    reason: PLAVER$ has no DIM, and the TRAP would repeat the question for ever.
  - line: 820
    replace: "GRAPHXCS"
    with: "GRAPHICS"
    kind: scan
    reason: A misread keyword.
  - line: 1000
    replace: "GO5UB"
    with: "GOSUB"
    kind: scan
    reason: A misread keyword.
  - line: 1200
    replace: "YOUP"
    with: "YOUR"
    kind: scan
    reason: As in line 1210.
  - line: 3002
    replace: '"         "'
    with: '"{CLEAR}         LINES OF ACTION"'
    kind: conjecture
    reason: Only the spaces that centred a heading are left. The wording is invented.
  - line: 3030
    occurrence: 1
    replace: "3030 "
    with: "3010 "
    kind: scan
    reason: It is printed between 3005 and 3015, and the true line 3030 would replace it.
  - line: 3050
    replace: '""'
    with: '"PRESS ANY KEY TO CONTINUE"'
    kind: conjecture
    reason: An empty message, placed low on the page before a wait for a key. The wording is invented.
  - line: 3065
    replace: '"       "'
    with: '"{CLEAR}       LINES OF ACTION"'
    kind: conjecture
    reason: A new page needs a clear screen, and the spaces centred a heading. The wording is invented.
  - line: 3094
    replace: "↑"
    with: "{UP}"
    kind: scan
    reason: The arrow is how the code for cursor up is drawn. Line 3092 fills two rows exactly, and leaves a blank one.
  - line: 3095
    replace: "MAY  OVER YOUR MEN, BUT NOT"
    with: "MAY JUMP OVER YOUR MEN, BUT  NOT"
    kind: conjecture
    reason: A word is missing, probably one in inverse video; it is taken from the article's rules. A space is added to fit 38 columns.
  - line: 3100
    replace: "TO  ON YOUR O"
    with: "TO LAND ON YOUR  O"
    kind: conjecture
    reason: As in line 3095.
  - line: 3110
    replace: '""'
    with: '"PRESS ANY KEY TO CONTINUE"'
    kind: conjecture
    reason: As in line 3050. The wording is invented.
  - line: 3120
    replace: '"       "'
    with: '"{CLEAR}       LINES OF ACTION"'
    kind: conjecture
    reason: As in line 3065. The wording is invented.
  - line: 3130
    replace: "ABOVE. THE MAN "
    with: "ABOVE THE MAN  "
    kind: scan
    reason: A speck read as a full stop. The width is kept.
  - line: 3145
    replace: "#l"
    with: "#1"
    kind: scan
    reason: The letter l for a one.
  - line: 3150
    replace: '""'
    with: '"PRESS ANY KEY TO CONTINUE"'
    kind: conjecture
    reason: As in line 3050. The wording is invented.
  - line: 3500
    replace: '? "":'
    with: '? "{CLEAR}":'
    kind: conjecture
    reason: The prompt is repeated after an error, so it wants a clear screen.
  - line: 3500
    replace: '" OR JOY'
    with: '"1 OR 2 JOY'
    kind: conjecture
    reason: The line accepts only 1 and 2, which were probably in inverse video.
  - line: 4090
    replace: "NEHT"
    with: "NEXT"
    kind: scan
    reason: A misread keyword.
  - line: 6004
    replace: "PLOT X,3"
    with: "PLOT I,3"
    kind: scan
    reason: As in line 4060. With X the title's grid is a fan.
  - line: 6048
    replace: "6048 "
    with: "6040 "
    kind: scan
    reason: It is printed before 6045.
  - line: 6500
    replace: "COLOR K"
    with: "COLOR K2"
    kind: scan
    reason: K2, one colour for each word, is otherwise never used, and with K some letters vanish.
  - line: 6600
    replace: "INT ("
    with: "INT("
    kind: scan
    reason: LIST prints no space here. The tokens are the same.
  - line: 6620
    replace: "TO CS"
    with: "TO C8"
    kind: scan
    reason: Nothing sets CS, so the title would be blank. C5 would cut a column from each letter.
  - line: 320
    replace: "THEN FLG=C0:GOSUB 600"
    with: "THEN GOSUB 600"
    kind: author
    reason: After a change of man, the destination was refused until he was chosen again.
  - line: 321
    insert: "K3=ABS(INT(K2/C10)-INT(KNT/C10)):K4=ABS(K2-KNT):IF K3 AND K4<>K3*C9 AND K4<>K3*C10 AND K4<>K3*C11 THEN 338"
    kind: author
    reason: Nothing checked the rows, so a move could wrap round the edge of the board.
  - line: 420
    replace: "VL+K*16"
    with: "VL+16"
    kind: author
    reason: With K at 0 a man stayed unmarked and was counted twice, which gave false wins.
  - line: 460
    replace: "K=C0 TO C7:P1=J+MOVT(K):IF P1<C1 THEN 480"
    with: "J=C1 TO 78:IF ASC(S$(J))=VL+16 THEN 405"
    kind: author
    reason: Backtracking to a neighbour could run out too soon, which missed wins. Go on from any marked man.
  - line: 463
    replace: "K2=ASC(S$(P1)):IF K2=C0 THEN 480"
    with: "NEXT J:RETURN"
    kind: author
    reason: Ends the new search of line 460.
  - line: 3400
    replace: "POKE 752"
    with: "POKE 764,255:POKE 752"
    kind: author
    reason: The key that ended the instructions was typed into the next prompt.
