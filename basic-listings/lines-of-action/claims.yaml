# Model-labelled. The statements are the article's, in our own words. The first is made by its listing, not its prose.
#
# Squares are named as in Table One: the letter is the column, and row 1 is at the top. In the listing, DPX and DPY are
# the cursor, I is 0 on White's turn and 1 on Black's, KN() counts the men, and MOVE() holds the chosen man's distances
# along his row, his column and his two diagonals. Line 58 waits for the joystick, and line 368 makes a move.
version: 1
claims:
  - says: The title's colours cycle, through registers 704 to 711.
    verdict: confirmed
    found: Each pass hands every register's colour to the one before it, and the letters change with no redrawing.
    setup: |
      wait line 6040
      remember first = peek 704; remember second = peek 705; remember last = peek 711; remember ground = pixel 20 180
    test: |
      wait peek 711 = remembered first within 1s
      expect peek 704 = remembered second; expect peek 710 = remembered last
      wait pixel 20 180 <> remembered ground within 1s

  - says: The game starts by asking whether instructions are wanted.
    verdict: confirmed
    found: That is the first question, and Y shows them.
    setup: wait input
    test: |
      expect text "DO YOU NEED INSTRUCTIONS"
      type "Y\n"; wait text "PRESS ANY KEY" within 5s; expect text "THIS IS A VERY INTRICATE GAME"

  - says: The players' names are asked for, and the name of the one to move is shown at the bottom of the screen.
    verdict: confirmed
    found: Each turn is announced by name.
    setup: &game |
      define column letter x { if remembered file = remembered letter { remember across = remembered x } }
      define row number y { if remembered rank = remembered number { remember down = remembered y } }
      define aim {
        column "A" 3; column "B" 12; column "C" 21; column "D" 30; column "E" 39; column "F" 48; column "G" 57; column "H" 66
        row 1 3; row 2 20; row 3 37; row 4 54; row 5 71; row 6 88; row 7 105; row 8 122
        repeat until var DPX = remembered across {
          joy 1 right; if var DPX > remembered across { joy 1 left }
          wait line 90 within 10s; joy 1 none
        }
        repeat until var DPY = remembered down {
          joy 1 down; if var DPY > remembered down { joy 1 up }
          wait line 90 within 10s; joy 1 none
        }
      }
      define pick file rank { aim; joy 1 fire; wait line 500 within 10s; joy 1 none }
      define drop file rank { aim; joy 1 fire; wait line 550 within 10s; joy 1 none }
      define move from-file from-rank to-file to-rank {
        pick remembered from-file remembered from-rank; drop remembered to-file remembered to-rank
        wait line 368 within 2s
      }
      define settle { wait line 58 within 10s }
      # No instructions, one joystick, two names, and N to "ADVANCED PLAY".
      wait input; type "N\n"; wait input; type "1\n"; wait input; type "ANN\n"; wait input; type "BOB\n"
      wait input; type "N\n"; settle
    test: |
      expect text "TURN FOR ANN"
      move "D" 1 "D" 3; settle; expect text "TURN FOR BOB"

  - says: Text is shown at the bottom of the screen, below the coloured board.
    verdict: confirmed
    found: >-
      The board is in GTIA mode 10, which would garble text. A display list interrupt turns that mode off above the text
      window, which is left in two colours.
    setup: *game
    test: |
      expect peek 623 = 128; expect colours in 16 24 312 160 >= 4
      expect text "TURN FOR ANN"; expect colours in 16 184 304 32 = 2

  - says: White uses joystick 1 and Black joystick 2, to move a flashing cursor.
    verdict: confirmed
    found: Once two joysticks are asked for, each moves the cursor on its own turn only.
    setup: |
      wait input; type "N\n"; wait input; type "2\n"; wait input; type "ANN\n"; wait input; type "BOB\n"
      wait input; type "N\n"; wait line 58
    test: |
      remember cursor = pixel 72 36; wait pixel 72 36 <> remembered cursor within 2s
      joy 2 down for 30f; expect var DPY = 3
      joy 1 fire; wait line 500 within 2s; joy 1 down; wait var DPY = 37 within 3s
      joy 1 fire; wait line 550 within 2s; joy 1 none; wait text "TURN FOR BOB" within 5s
      joy 1 down for 30f; expect var DPY = 37
      joy 2 down for 30f; expect var DPY > 37

  - says: Answering N to the question of difficulty stops the possible moves from being shown.
    verdict: contradicted
    found: The question is "ADVANCED PLAY (Y,N)", and after N they are shown.
    setup: *game
    test: pick "B" 1; settle; expect no text "6       2         2         2"
    instead: expect text "6       2         2         2"

  - says: At the harder of the game's two levels, the possible moves are not shown.
    verdict: confirmed
    found: It is Y that hides them.
    setup: |
      wait input; type "N\n"; wait input; type "1\n"; wait input; type "ANN\n"; wait input; type "BOB\n"
      wait input; type "Y\n"; wait line 58
    test: |
      joy 1 fire; wait line 500 within 2s; joy 1 none; wait line 58 within 5s
      expect var MOVE(0) = 6; expect no text "6       2         2         2"

  - says: At the start, White's man at B2 can move six squares along his row, and two along each other line.
    verdict: contradicted
    found: B2 is empty. It is true of the man at B1.
    setup: *game
    test: pick "B" 2; settle; expect text "6       2         2         2"
    instead: expect text "NOT YOUR MAN"; pick "B" 1; settle; expect text "6       2         2         2"

  - says: A man moves exactly as many squares as there are men on his line. After any other move the player tries again.
    verdict: confirmed
    found: With two men in column D, D1-D2 and D1-D4 are refused and D1-D3 is made.
    setup: *game
    test: |
      pick "D" 1; drop "D" 2; wait text "WRONG NUMBER OF SQUARES" within 2s; settle; expect var I = 0
      pick "D" 1; drop "D" 4; wait line 338 within 2s; settle; expect var I = 0
      move "D" 1 "D" 3; settle; expect var I = 1

  - says: A man can jump over his own side's men, but cannot land on one.
    verdict: confirmed
    found: B1-H1 passes five White men. Later C1-H1 is the right distance, and no move is made.
    setup: *game
    test: |
      move "B" 1 "H" 1; move "H" 2 "F" 2; move "G" 1 "G" 3; move "H" 7 "F" 7; settle
      remember board = var R$
      pick "C" 1; settle; expect var MOVE(0) = 5
      drop "H" 1; settle; expect var I = 0; expect var R$ = remembered board

  - says: A man cannot jump over an opponent.
    verdict: confirmed
    found: After C1-C3, Black's A3-D3 is the right distance and is refused.
    setup: *game
    test: |
      move "C" 1 "C" 3; pick "A" 3; drop "D" 3
      wait text "CANNOT JUMP AN OPPONENT" within 2s; settle; expect var I = 1

  - says: Landing on an opponent takes him off the board.
    verdict: confirmed
    found: Table One's first two moves, D1-D3 and A3-D3, leave White eleven men.
    setup: *game
    test: move "D" 1 "D" 3; move "A" 3 "D" 3; settle; expect var KN(0) = 11; expect var KN(1) = 12

  - says: A player who has only one man left wins.
    verdict: confirmed
    found: Black takes a man on each of eleven moves, and White is named the winner.
    setup: *game
    test: |
      move "B" 1 "B" 3; move "A" 3 "C" 1; move "D" 1 "F" 3; move "H" 5 "F" 3
      move "G" 1 "G" 3; move "H" 3 "F" 1; move "E" 1 "C" 3; move "A" 5 "C" 3
      move "B" 3 "B" 5; move "A" 6 "C" 8; move "D" 8 "F" 6; move "H" 4 "F" 6
      move "G" 8 "E" 6; move "C" 8 "E" 6; move "E" 8 "F" 7; move "H" 6 "F" 8
      move "F" 7 "E" 8; move "E" 6 "E" 8; move "B" 5 "C" 5; move "A" 7 "C" 5
      move "B" 8 "A" 7; move "C" 5 "A" 7
      wait text "IS THE WINNER" within 5s; expect text "ANN" row 0; expect var KN(0) = 1

  - says: A man cannot move off the board.
    verdict: contradicted
    found: A move wraps round the edge. White's first move can be E1-A2, which takes a Black man.
    setup: *game
    test: pick "E" 1; drop "A" 2; settle; expect var I = 0
    instead: expect var I = 1; expect var KN(1) = 11

  - says: The trigger puts a marker on a man. Choosing another man moves it to him, and shows his moves.
    verdict: confirmed
    found: The marker goes from B1 to C1.
    setup: *game
    test: |
      move "D" 1 "D" 3; move "H" 2 "F" 2; settle; remember plain = pixel 76 30
      pick "B" 1; settle; expect pixel 76 30 <> remembered plain; remember marker = pixel 76 30
      expect text "5       2         2         3" row 2
      drop "C" 1; settle; expect pixel 76 30 = remembered plain; expect pixel 112 30 = remembered marker
      expect text "5       2         2         2" row 2

  - says: After a change of man, the trigger on a legal square makes the move.
    verdict: contradicted
    found: The program has forgotten that a man is chosen, and says "NOT YOUR MAN" of the empty square.
    setup: *game
    test: |
      pick "B" 1; drop "C" 1; settle
      repeat 2 { joy 1 down; wait line 90 within 2s }
      joy 1 fire; wait peek 644 = 0; wait line 50; wait line 53; joy 1 none; settle; expect var I = 1
    instead: expect var DPY = 37; expect var I = 0; joy 1 fire; wait text "NOT YOUR MAN" within 3s

  - says: Table One gives a whole game, move by move.
    verdict: contradicted
    found: >-
      It is legal as far as White's 5th move. Black's 5th, A2-B3, is one square along a line of two men, and the game
      goes on only if it is read as A2-C4.
    setup: *game
    test: |
      move "D" 1 "D" 3; move "A" 3 "D" 3; move "C" 1 "C" 3; move "H" 3 "E" 3
      move "E" 8 "E" 5; move "H" 2 "E" 5; move "E" 1 "B" 4; move "H" 4 "E" 4
      move "B" 8 "B" 5
      pick "A" 2; drop "B" 3; settle; expect var I = 0
    instead: expect var I = 1; move "A" 2 "C" 4

  - says: Table One's 19th move for White is F6-C3.
    verdict: contradicted
    found: The program refuses it. The prose has White take the man at F3, and F6-F3 is legal.
    setup: *game
    test: |
      move "D" 1 "D" 3; move "A" 3 "D" 3; move "C" 1 "C" 3; move "H" 3 "E" 3
      move "E" 8 "E" 5; move "H" 2 "E" 5; move "E" 1 "B" 4; move "H" 4 "E" 4
      move "B" 8 "B" 5; move "A" 2 "C" 4; move "C" 8 "C" 5; move "A" 4 "B" 3
      move "D" 8 "D" 6; move "A" 7 "A" 4; move "F" 8 "F" 6; move "H" 6 "F" 4
      move "F" 1 "F" 4; move "H" 5 "C" 5; move "G" 8 "G" 6; move "H" 7 "G" 8
      move "G" 6 "F" 7; move "G" 8 "G" 6; move "B" 1 "D" 1; move "G" 6 "G" 4
      move "D" 6 "D" 3; move "G" 4 "E" 2; move "G" 1 "G" 2; move "E" 2 "C" 2
      move "G" 2 "E" 4; move "C" 2 "D" 2; move "D" 1 "E" 1; move "A" 6 "C" 6
      move "F" 7 "C" 4; move "C" 6 "E" 4; move "F" 4 "F" 2; move "E" 4 "F" 3
      pick "F" 6; drop "C" 3; settle; expect var I = 1
    instead: expect var I = 0; move "F" 6 "F" 3

  - says: White wins Table One's game with E1-E3.
    verdict: contradicted
    found: >-
      With the two misprints put right, White's seven men do connect. But the program's search gives up too soon, names
      no winner, and asks Black to move.
    setup: *game
    test: &table-one |
      move "D" 1 "D" 3; move "A" 3 "D" 3; move "C" 1 "C" 3; move "H" 3 "E" 3
      move "E" 8 "E" 5; move "H" 2 "E" 5; move "E" 1 "B" 4; move "H" 4 "E" 4
      move "B" 8 "B" 5; move "A" 2 "C" 4; move "C" 8 "C" 5; move "A" 4 "B" 3
      move "D" 8 "D" 6; move "A" 7 "A" 4; move "F" 8 "F" 6; move "H" 6 "F" 4
      move "F" 1 "F" 4; move "H" 5 "C" 5; move "G" 8 "G" 6; move "H" 7 "G" 8
      move "G" 6 "F" 7; move "G" 8 "G" 6; move "B" 1 "D" 1; move "G" 6 "G" 4
      move "D" 6 "D" 3; move "G" 4 "E" 2; move "G" 1 "G" 2; move "E" 2 "C" 2
      move "G" 2 "E" 4; move "C" 2 "D" 2; move "D" 1 "E" 1; move "A" 6 "C" 6
      move "F" 7 "C" 4; move "C" 6 "E" 4; move "F" 4 "F" 2; move "E" 4 "F" 3
      move "F" 6 "F" 3; move "E" 5 "C" 3; move "E" 1 "E" 3
      wait text "IS THE WINNER" within 5s; expect text "ANN" row 0
    instead: expect var KN(0) = 7; expect var I = 1; expect text "TURN FOR BOB"

  - says: White wins Table One's game with E1-E3 (tried with the author's bugs mended).
    verdict: confirmed
    found: The mended search finds White's men joined, and White is named the winner.
    fix-bugs: true
    setup: *game
    test: *table-one

  - says: After each move the board is checked, and play goes on until a player has joined all his men.
    verdict: contradicted
    found: >-
      The search can count a man twice. After these nine moves each it names Black the winner, though his men at H4 and
      H5 touch none of the other nine.
    setup: *game
    test: |
      move "F" 1 "D" 3; move "H" 3 "E" 3; move "D" 8 "D" 5; move "A" 7 "D" 4
      move "C" 8 "C" 6; move "A" 5 "C" 3; move "E" 8 "E" 5; move "H" 2 "E" 5
      move "B" 8 "B" 6; move "A" 3 "C" 5; move "F" 8 "H" 6; move "H" 7 "E" 4
      move "D" 1 "F" 3; move "A" 2 "D" 5; move "G" 8 "G" 6; move "A" 6 "C" 4
      move "G" 6 "G" 4; move "A" 4 "B" 3
      wait line 58 within 5s
    instead: expect text "IS THE WINNER"; expect text "BOB" row 0; expect var KN(1) = 11

  - says: The figures show the board at each stage of the game.
    verdict: untested
    found: The scanned article has no figures.
