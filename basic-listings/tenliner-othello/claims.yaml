# Model-labelled. The statements are the article's, in our own words.
#
# In the original, the square at row R and column C is t(9*R+C+1), and its colours are at 22528+64*R+3*C+1:
# 8 is blue paper, 16 red, 24 magenta and 40 cyan. {STOP} at a prompt ends the program and keeps its variables.
version: 1
claims:
  - says: The program is ten lines long.
    verdict: confirmed
    found: Stepping from line to line in memory reaches the variables after ten.
    setup: |
      wait input; type "{STOP}\n"; wait stop
      type "LET a=23755: FOR l=0 TO 99: IF PEEK a<64 THEN LET a=a+4+PEEK (a+2)+256*PEEK (a+3): NEXT l\n"
      wait text "0 OK"
    test: expect var l = 10

  - says: It fits the contest's PUR-80 class, which we read as at most 80 keystrokes a line.
    verdict: confirmed
    found: The longest line has 73, counting its number's digits and one keystroke for a keyword.
    setup: |
      wait input; type "{STOP}\n"; wait stop
      type "20 LET l=PEEK (a+1): LET k=LEN STR$ l\n"
      type "30 FOR a=a+4 TO a+2+PEEK (a+2)\n"
      type "40 IF PEEK a=14 THEN LET a=a+5: GO TO 60\n"
      type "50 LET k=k+1\n"
      type "60 NEXT a: PRINT l,k: LET a=a+1\n"
      type "70 IF k>most THEN LET most=k\n"
      type "80 IF l<10 THEN GO TO 20\n"
      type "LET most=0: LET a=23755: GO TO 20\n"; wait text "0 OK, 80"
    test: expect var most <= 80

  - says: At the start of a line or after a colon, each of the 26 letters becomes the command in the article's table.
    verdict: confirmed
    found: The letters a to z give NEW to COPY, in the table's order.
    basis: firmware
    listing: 10 STOP
    setup: |
      wait stop; type "a:b:c:d:e:f:g:h:i:j:k:l:m:n:o:p:q:r:s:t:u:v:w:x:y:z"; wait 10f
    test: |
      expect text "NEW : BORDER : CONTINUE : DIM :" row 18
      expect text "REM : FOR : GO TO : GO SUB : INP" row 19
      expect text "UT : LOAD : LIST : LET : PAUSE :" row 20
      expect text " NEXT : POKE : PRINT : PLOT : RU" row 21
      expect text "N : SAVE : RANDOMIZE : IF : CLS" row 22
      expect text ": DRAW : CLEAR : RETURN : COPY" row 23

  - says: A letter becomes a command after THEN too, and the Spectrum adds spaces of its own.
    verdict: confirmed
    found: A line keyed with no spaces is listed with one on each side of a keyword.
    basis: firmware
    listing: 10 STOP
    setup: |
      wait stop; type "20ua=1{THEN}p7:g2\n"; wait 1s
    test: |
      expect text "IF a=1 THEN PRINT 7: GO TO" row 1

  - says: The letter r and ENTER start the game, which first asks how many are playing.
    verdict: confirmed
    found: The key gives RUN, and the first prompt is for the number of players.
    setup: |
      wait input; type "{STOP}\n"; wait stop; type "r"; wait 10f
    test: |
      expect text "RUN"
      type "\n"; wait input within 5s
      expect text "Players (1-2)?"

  - says: Blue moves first.
    verdict: confirmed
    found: The first disk that is played is Blue's.
    setup: &firstMove |
      wait input; type "2\n4\n3\n"; wait input
    test: expect text "BLUE 4x1 RED"

  - says: With one player, the computer plays Red.
    verdict: confirmed
    found: Red answers at row 3, column 3 before the next prompt.
    setup: |
      wait input; type "1\n4\n3\n"; wait input
    test: expect text "BLUE 3x3 RED"; expect var t(31) = 2

  - says: With two players, a person plays Red.
    verdict: confirmed
    found: The game asks for Red's move, and plays the square that is typed.
    setup: *firstMove
    test: |
      expect var p = 2; expect text "Row (0-8)?"
      type "5\n3\n"; wait input
      expect var t(49) = 2

  - says: The border shows whose turn it is.
    verdict: confirmed
    found: It is blue at Blue's prompt and red at Red's.
    setup: |
      wait input; type "2\n"; wait input
    test: |
      expect hardware "Border" = "1 blue"
      type "4\n3\n"; wait input
      expect hardware "Border" = "2 red"

  - says: On your turn a cursor flashes at the bottom of the screen, and you give a row and then a column.
    verdict: confirmed
    found: The cell after the prompt has its FLASH bit set, and the second prompt is for the column.
    setup: |
      wait input; type "2\n"; wait input
    test: |
      expect text "Row (0-8)?" row 23; expect peek 23275 >= 128
      type "4\n"; wait input
      expect text "Col (0-8)?" row 23

  - says: The newest disk is lighter, cyan for Blue and magenta for Red.
    verdict: confirmed
    found: Blue's disk has cyan paper, and turns blue when Red's appears in magenta.
    setup: *firstMove
    test: |
      expect peek 22794 = 40
      type "3\n3\n"; wait input
      expect peek 22730 = 24; expect peek 22794 = 8

  - says: Enemy disks in a straight line between the new disk and an old one are captured.
    verdict: confirmed
    found: Blue captures along a row, and Red takes the same disk back along a diagonal.
    setup: *firstMove
    test: |
      expect var t(41) = 1; expect peek 22797 = 8
      type "3\n3\n"; wait input
      expect var t(41) = 2; expect peek 22797 = 16

  - says: A move on the board that captures nothing, or whose square is taken, is simply asked for again.
    verdict: confirmed
    found: The board and the turn stay as they were.
    setup: |
      wait input; type "2\n"; wait input
      remember board = var t()
    test: |
      type "3\n3\n"; wait input
      type "4\n4\n"; wait input
      expect text "Row (0-8)?"; expect var p = 1; expect var t() = remembered board

  - says: Any invalid move is simply asked for again.
    verdict: contradicted
    found: Row 9 or 10 stops the game with Subscript wrong.
    setup: |
      wait input; type "2\n9\n1\n"; wait line 7
    test: wait input within 3s
    instead: |
      expect report "3 Subscript wrong"
      type "RUN\n"; wait input; type "2\n10\n1\n"; wait stop
      expect report "3 Subscript wrong"

  - says: Row 0 and column 0 ask the computer to move for you, so you cannot pass while you have a move.
    verdict: confirmed
    found: It plays row 4, column 3 for Blue.
    setup: |
      wait input; type "2\n0\n0\n"; wait input
    test: expect text "BLUE 4x1 RED"; expect var t(40) = 1

  - says: Asked for help, the computer chooses the best possible move.
    verdict: contradicted
    found: >-
      It takes the first legal square of a fixed list. Here row 5, column 3 would win at once, 13 to 0, and it plays row
      3, column 3.
    setup: &oneMoveFromWipeout |
      wait input; type "2\n6\n5\n4\n6\n3\n5\n6\n6\n"
      type "5\n7\n6\n4\n7\n5\n5\n6\n"; wait input
    test: |
      type "0\n0\n"; wait line 4; wait line 5
      expect text "x0 RED"
    instead: expect var t(31) = 1; expect text "BLUE 10x3 RED"

  - says: The game ends when one side has lost all its disks.
    verdict: confirmed
    found: It stops after nine moves, at 13 to 0.
    setup: *oneMoveFromWipeout
    test: |
      type "5\n3\n"; wait stop within 20s
      expect text "BLUE 13x0 RED"; expect report "0 OK"

  - says: Row 0 and column 0 pass when you have no move, and q is then 0.
    verdict: confirmed
    found: With a red disk in a corner and a blue one beside it, the turn goes to Red and the board stays as it is.
    setup: |
      wait input; type "2\n"; wait input; type "{STOP}\n"; wait stop
      type "DIM t(91): LET t(1)=3: LET t(11)=2: LET t(12)=1: LET p=2: GO TO 2\n"; wait input
      expect var p = 1; expect var q = 1
      remember board = var t()
    test: |
      type "0\n0\n"; wait input
      expect var p = 2; expect var q = 0; expect var t() = remembered board

  - says: The game ends when the board is full.
    verdict: confirmed
    found: With every square but one filled in from the keyboard, it stops after that square is played.
    setup: |
      wait input; type "2\n"; wait input; type "{STOP}\n"; wait stop
      type "FOR a=1 TO 8: FOR b=1 TO 8: LET t(a*9+b+1)=1+(a=2): NEXT b: NEXT a: LET t(11)=0: LET p=2: GO TO 2\n"
      wait input
    test: |
      type "1\n1\n"; wait stop within 20s
      expect var c(1) = 0; expect report "0 OK"

  - says: A whole game can be played on the computer's advice, and it ends when neither side can move.
    verdict: confirmed
    found: With one player who always answers 0, it ends Blue 19, Red 44, with a square still empty.
    setup: |
      wait input; type "1\n"
    test: |
      repeat until stop { wait input; type "0\n0\n" } within 1000s
      expect text "BLUE 19x44 RED"; expect var c(1) = 1; expect report "0 OK, 10:3"

  - says: Line 10 resets the border when the game is over.
    verdict: confirmed
    found: The border goes back to white.
    setup: |
      wait input; type "2\n"; wait input; type "{STOP}\n"; wait stop
      type "DIM t(91): LET t(1)=3: LET t(11)=1: LET t(12)=2: LET p=2: GO TO 2\n"; wait input
      expect hardware "Border" = "1 blue"
    test: |
      type "1\n3\n"; wait line 10 within 20s; wait stop within 2s
      expect hardware "Border" = "7 white"

  - says: The variable n is an address that is changed to make a GO TO within a line.
    verdict: confirmed
    found: It is 23620, the ROM's NSPPC, and the capture in line 8 depends on it.
    setup: *firstMove
    test: expect var n = 23620; expect text "BLUE 4x1 RED"

  - says: A POKE can act as a GO TO within a line.
    verdict: confirmed
    found: With a line in NEWPPC (23618), a statement's number poked into NSPPC (23620) makes the ROM jump there.
    basis: firmware
    listing: |
      10 POKE 23618,10: POKE 23619,0: LET n=0: LET n=n+1: IF n<5 THEN POKE 23620,4
      20 PRINT "Statement 4 ran ";n;" times"
    setup: wait stop
    test: expect var n = 5

  - says: The array t is the board, with 0, 1 and 2 for empty and the two players, and c counts each of them.
    verdict: confirmed
    found: After one move there are 59 empty squares, four blue and one red.
    setup: *firstMove
    test: |
      expect var t(39) = 0; expect var t(40) = 1; expect var t(51) = 2
      expect var c() = [59, 4, 1]

  - says: The variables f, p and z hold the number of players, the player to move and the move.
    verdict: confirmed
    found: After Blue's row 4, column 3 in a game for two they are 2, 2 and 40.
    setup: *firstMove
    test: expect var f = 2; expect var p = 2; expect var z = 40

  - says: The string z$ lists the squares in order of priority, and i runs through it from 1 to 62.
    verdict: confirmed
    found: It has 62 characters. The four corners come first, after one for the player's own move.
    setup: |
      wait input; type "2\n"; wait input; type "{STOP}\n"; wait stop
      type "CLS : LET l=LEN z$: FOR i=2 TO 5: LET z=CODE z$(i)-33: PRINT INT (z/9);\",\";z-9*INT (z/9): NEXT i\n"
      wait text "0 OK"
    test: |
      expect var l = 62
      expect text "1,1"; expect text "1,8"; expect text "8,1"; expect text "8,8"

  - says: As j runs from 0 to 8, the direction d is -10, -9, -8, -1, 0, 1, 8, 9 and 10.
    verdict: confirmed
    found: It takes those values in that order.
    setup: |
      wait input; type "2\n4\n3"; key ENTER down
    test: |
      wait var d = -10 within 2s; wait var d = -9 within 1s; wait var d = -8 within 1s
      wait var d = -1 within 1s; wait var d = 0 within 1s; wait var d = 1 within 1s
      wait var d = 8 within 1s; wait var d = 9 within 1s; wait var d = 10 within 1s
      expect var j = 8; expect var d = 10

  - says: Line 9 goes to line 5 after an invalid move, and to line 2 after a valid one.
    verdict: confirmed
    found: Only after the valid move does line 2 hand the turn over.
    setup: |
      wait input; type "2\n1\n1\n"; wait line 9
    test: |
      wait line 5 within 2s; expect var p = 1
      type "4\n3\n"; wait line 2 within 3s; wait line 3 within 1s; expect var p = 2

  - says: The side with more disks at the end wins.
    verdict: untested
    found: That is a rule for the players. The program shows the score and names no winner.

  - says: The computer is a strong opponent.
    verdict: untested
    found: The article gives no measure of strength.

  - says: The game won its class in the BASIC Tenliners contest of 2016, and descends from programs of 1989 and 2007.
    verdict: untested
    found: That is history, which no run can show.
