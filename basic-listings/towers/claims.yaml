# Model-labelled. The statements are the article's, in our own words.
#
# The article prints no listing. Each probe program is ours, and holds only the statements that its claim is about.
version: 1
claims:
  - says: The puzzle has seven discs, stacked by setting A(2,Z)=Z for Z from 7 down to 1.
    verdict: contradicted
    found: The value 1 means an empty slot, so that makes six discs, 2 to 7.
    basis: firmware
    listing: &stack |
      10 DIM A(3,7)
      120 FOR Z=7 TO 1 STEP -1
      130 LET A(2,Z)=Z
      140 NEXT Z
      200 LET DISCS=0
      210 LET SMALLER=0
      220 FOR Z=1 TO 7
      230 IF A(2,Z)<>1 THEN LET DISCS=DISCS+1
      240 IF A(2,Z)<>1 AND A(2,Z)<2 THEN LET SMALLER=SMALLER+1
      250 NEXT Z
      260 PRINT DISCS;" DISCS, ";SMALLER;" SMALLER THAN DISC 2"
    setup: wait stop
    test: expect var DISCS = 7
    instead: expect var DISCS = 6

  - says: Disc 2 is the second smallest.
    verdict: contradicted
    found: It is the smallest.
    basis: firmware
    listing: *stack
    setup: wait stop
    test: expect var SMALLER = 1
    instead: expect var SMALLER = 0

  - says: A(1,2)=2 OR A(3,2)=2 is true only when the whole tower is on an end peg.
    verdict: confirmed
    found: Of the 729 ways to stack six discs in order on three pegs, it holds for just those two.
    basis: firmware
    listing: |
      10 FAST
      20 DIM A(3,7)
      30 DIM H(3)
      40 DIM P(7)
      50 LET SEEN=0
      60 LET WINS=0
      70 LET FULL=0
      80 LET Q=7
      90 GOSUB 100
      95 PRINT SEEN;" POSITIONS, ";WINS;" WINS, ";FULL;" FULL"
      99 STOP
      100 REM TRY DISC Q ON EACH PEG, AND THE SMALLER DISCS ABOVE IT
      110 LET P(Q)=1
      120 LET A(P(Q),7-H(P(Q)))=Q
      130 LET H(P(Q))=H(P(Q))+1
      140 LET Q=Q-1
      150 GOSUB 100+(Q=1)*105
      160 LET Q=Q+1
      170 LET H(P(Q))=H(P(Q))-1
      180 LET A(P(Q),7-H(P(Q)))=1
      185 LET P(Q)=P(Q)+1
      190 IF P(Q)<4 THEN GOTO 120
      195 RETURN
      205 IF A(1,2)=2 OR A(3,2)=2 THEN GOSUB 300
      210 LET SEEN=SEEN+1
      220 RETURN
      300 LET WINS=WINS+1
      310 IF H(1)=6 OR H(3)=6 THEN LET FULL=FULL+1
      320 RETURN
    setup: wait stop; expect var SEEN = 729
    test: expect var WINS = 2; expect var FULL = 2

  - says: Disc 2 in slot 2 of an end peg confirms a tower of seven discs.
    verdict: contradicted
    found: Seven discs would fill the peg and put the smallest in slot 1, where the test misses it.
    basis: firmware
    listing: |
      10 DIM A(3,7)
      20 FOR Z=1 TO 7
      30 LET A(3,Z)=Z+1
      40 NEXT Z
      205 IF A(1,2)=2 OR A(3,2)=2 THEN PRINT "WON"
      210 PRINT "SLOT 2 HOLDS DISC ";A(3,2)
    setup: wait stop
    test: expect text "WON"
    instead: expect var A(3,1) = 2; expect var A(3,2) = 3

  - says: Line 395, inside the move loop, dimensions the A$ that holds the discs' graphics.
    verdict: contradicted
    found: A DIM there would blank the graphics, and the board would vanish after the first move.
    basis: firmware
    listing: |
      50 DIM A$(7,8)
      60 LET A$(7)="████████"
      155 FOR C=1 TO 2
      180 PRINT "MOVE ";C;" (";A$(7);")"
      395 DIM A$(7,8)
      420 NEXT C
    setup: wait stop; expect text "MOVE 1 (████████)"
    test: expect text "MOVE 2 (████████)"
    instead: expect text "MOVE 2 (        )"

  - says: DIM A$(7,8) fixes each string at eight characters, which keeps the pegs in line.
    verdict: confirmed
    found: A short string is padded, and a long one is cut.
    basis: firmware
    listing: |
      10 DIM A$(7,8)
      20 LET A$(1)="AB"
      30 LET A$(7)="ABCDEFGHIJ"
      40 PRINT "(";A$(1);")",,"(";A$(7);")"
    setup: wait stop
    test: expect text "(AB      )"; expect text "(ABCDEFGH)"

  - says: In normal play the STOP in line 2050 comes before the SAVE and RUN in lines 2070 and 2080.
    verdict: confirmed
    found: The program stops there.
    basis: firmware
    listing: &ending |
      10 PRINT "THE GAME HAS STARTED"
      2050 STOP
      2070 SAVE "10213"
      2080 RUN
    setup: wait stop within 10s
    test: expect report "9/2050"

  - says: That SAVE and RUN are dead code.
    verdict: contradicted
    found: >-
      They make the tape start by itself. Saved by GOTO 2070, the program resumes at line 2080 whenever it is loaded.
      SAVE also inverts the last character of its name in the line, which explains the article's inverse 3.
    basis: firmware
    listing: *ending
    setup: |
      wait stop; type "GOTO 2070\n"; wait line 10; wait stop
      type "NEW\n"; wait 2s; expect no text "THE GAME"
      type "LOAD \"10213\"\n"; wait 2s
    test: expect no text "THE GAME HAS STARTED"
    instead: |
      expect text "THE GAME HAS STARTED"; expect report "9/2050"
      expect peek 16553 = 159 # the name's last character, an inverse 3

  - says: The % characters pad the discs with spaces.
    verdict: contradicted
    found: A % marks the next character as inverse, and an inverse space is a solid block, code 128.
    basis: firmware
    listing: |
      # notation: zxtext2p
      10 PRINT "% "
      20 LET C=CODE "% "
    setup: wait stop
    test: expect var C = 0
    instead: expect var C = 128; expect colours in 32 24 8 8 = 1; expect pixel 32 24 = 0

  - says: 'The graphic written \ : is a right half block, and the one written \'''' is a top half block.'
    verdict: confirmed
    found: Those halves of their cells are black, and the others white.
    basis: firmware
    listing: |
      # notation: zxtext2p
      10 PRINT "\ : \''"
    setup: wait stop
    test: |
      expect colours in 32 24 4 8 = 1; expect pixel 32 24 > 0; expect colours in 36 24 4 8 = 1; expect pixel 36 24 = 0
      expect colours in 48 24 8 4 = 1; expect pixel 48 24 = 0; expect colours in 48 28 8 4 = 1; expect pixel 48 28 > 0

  - says: The strings for discs 2 and 3 are two and three cells wide.
    verdict: confirmed
    found: They ink that many cells, of which one is half filled.
    basis: firmware
    listing: |
      # notation: zxtext2p
      10 PRINT " % \: "
      20 PRINT " \ :% % "
    setup: wait stop
    test: expect text " █▌ " row 0 column 0; expect text " ▐██ " row 1 column 0

  - says: A(3,7) is an integer array.
    verdict: contradicted
    found: Every ZX81 number is a float of five bytes, so an element keeps a fraction.
    basis: firmware
    listing: |
      10 DIM A(3,7)
      20 LET A(1,1)=5/2
      30 PRINT A(1,1)
    setup: wait stop
    test: expect no text "2.5"
    instead: expect var A(1,1) = 2.5

  - says: The flicker loop, FOR U=0 TO 30, runs 31 times.
    verdict: confirmed
    found: Both ends count.
    basis: firmware
    listing: &flicker |
      # notation: zxtext2p
      10 LET N=0
      1000 FOR U=0 TO 30
      1010 PRINT AT 0,0;"INVALID MOVE"
      1020 PRINT AT 0,0;"%I%N%V%A%L%I%D% %M%O%V%E"
      1030 LET N=N+1
      1040 NEXT U
    setup: wait stop
    test: expect var N = 31

  - says: Printing INVALID MOVE plain and then with % before each character makes it flicker in inverse video.
    verdict: confirmed
    found: The corner of its first cell goes black, white and black again within a second.
    basis: firmware
    listing: *flicker
    setup: wait line 1030
    test: |
      wait pixel 32 24 = 0 within 15f; wait pixel 32 24 > 0 within 15f; wait pixel 32 24 = 0 within 15f
      expect pixel 32 24 = 0

  - says: After the search of a peg, D-1 is the slot above its top disc, or the bottom slot if it is empty.
    verdict: confirmed
    found: A FOR loop that runs out leaves D at 8.
    basis: firmware
    listing: |
      10 DIM A(2,7)
      20 DIM S(2)
      30 FOR Z=1 TO 7
      40 LET A(1,Z)=1
      50 LET A(2,Z)=1+(Z-1)*(Z>4)
      60 NEXT Z
      70 FOR K=1 TO 2
      340 FOR D=1 TO 7
      350 IF A(K,D)>1 THEN GOTO 380
      370 NEXT D
      380 LET S(K)=D-1
      390 PRINT "PEG ";K;": SLOT ";S(K)
      400 NEXT K
    setup: wait stop
    test: expect var S() = [7, 4]

  - says: Restarting with RUN clears every variable and array, as GOTO 20 would not.
    verdict: confirmed
    found: C and A() outlive the GOTO, and are gone after the RUN.
    basis: firmware
    listing: |
      10 STOP
      20 PRINT "READY"
      30 STOP
      100 LET C=64
      110 DIM A(3,7)
      120 GOTO 20
      2040 RUN
    setup: |
      wait stop; type "GOTO 100\n"; wait text "READY"; wait stop
      expect var C = 64; expect var A(3,7) = 0
      type "GOTO 2040\n"; wait report "9/10"
    test: expect no var C = 64; expect no var A(3,7) = 0

  - says: The tower starts on peg 2, with slots counted from the top, and a slot's value chooses its string in A$.
    verdict: illustrated
    found: The reconstruction draws slot Z of all three pegs with the one PRINT in line 180.
    basis: reconstruction
    setup: wait input
    test: |
      expect var A() = [[1, 1, 1, 1, 1, 1, 1], [1, 2, 3, 4, 5, 6, 7], [1, 1, 1, 1, 1, 1, 1]]
      expect var A$(7) = " ▐██████"; expect text "▐      ▐██████      ▐" row 16

  - says: A move from an empty peg is invalid, and the game asks again.
    verdict: illustrated
    found: Line 1000 flickers the message, and the move is not counted.
    basis: reconstruction
    setup: wait input
    test: |
      type "1\n3\n"; wait line 1000 within 5s; wait input
      expect var C = 1; expect text "FROM PEG?"

  - says: A disc Q, taken from slot P of peg J, may not go on a smaller disc on peg K.
    verdict: illustrated
    found: Disc 3 is refused on disc 2, and stays where it was.
    basis: reconstruction
    setup: |
      wait input; type "2\n1\n"; wait input
    test: |
      type "2\n1\n"; wait line 1000 within 5s
      expect var Q = 3; expect var P = 3; expect var J = 2; expect var K = 1; expect var A(2,3) = 3

  - says: The finished tower is drawn before the congratulations, which give C-1 moves and offer another game.
    verdict: illustrated
    found: The best game with six discs is 63 moves, and leaves C at 64.
    basis: reconstruction
    setup: |
      type "2\n1\n2\n3\n1\n3\n2\n1\n3\n2\n3\n1\n2\n1\n2\n3\n1\n3\n"
      type "1\n2\n3\n2\n1\n3\n2\n1\n2\n3\n1\n3\n2\n1\n3\n2\n3\n1\n"
      type "2\n1\n3\n2\n1\n3\n1\n2\n3\n2\n3\n1\n2\n1\n2\n3\n1\n3\n"
      type "2\n1\n3\n2\n3\n1\n2\n1\n2\n3\n1\n3\n1\n2\n3\n2\n1\n3\n"
      type "2\n1\n2\n3\n1\n3\n1\n2\n3\n2\n3\n1\n2\n1\n3\n2\n1\n3\n"
      type "1\n2\n3\n2\n1\n3\n2\n1\n2\n3\n1\n3\n2\n1\n3\n2\n3\n1\n"
      type "2\n1\n2\n3\n1\n3\n1\n2\n3\n2\n1\n3\n2\n1\n2\n3\n1\n3\n"
    test: |
      wait line 2000 within 10s; expect text "█▌" row 11 column 25; expect no text "CONGRATULATIONS"
      wait input; expect text "CONGRATULATIONS: 63 MOVES"; expect var C = 64; expect text "PLAY AGAIN?"

  - says: The widest disc fills all eight columns of its string.
    verdict: untested
    basis: reconstruction
    found: The article gives only the first three strings. Growing as those do, disc 7 would cover seven columns.

  - says: Redrawing all three pegs after each move causes a little flicker.
    verdict: untested
    basis: reconstruction
    found: That depends on whether the listing clears the screen or uses FAST, which the article does not say.

  - says: The program has four parts, at lines 5, 155, 1000 and 2000.
    verdict: untested
    basis: reconstruction
    found: Only the listing could show this. The reconstruction follows it.
