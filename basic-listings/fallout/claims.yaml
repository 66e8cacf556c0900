# Model-labelled. The statements are the article's, in our own words.
#
# The article prints no listing. Each probe program is ours, and holds only the statements that its claim is about.
# The article names no machine, and its BASIC suits the Spectrum and the 2068 alike, so each claim is tried on both.
version: 1
claims:
  - says: CHR$ (z-52) shows the values 101 to 108 as the digits 1 to 8.
    verdict: confirmed
    found: It prints 12345678.
    basis: firmware
    machines: &both [spectrum48, ts2068]
    listing: |
      10 FOR z=101 TO 108: PRINT CHR$ (z-52);: NEXT z
    setup: wait stop
    test: expect text "12345678" row 0 column 0

  - says: The digits 1 to 8 have their ASCII codes, 49 to 56.
    verdict: confirmed
    found: The Spectrum and the 2068 follow ASCII here, as the ZX81 does not.
    basis: firmware
    machines: *both
    listing: |
      10 LET first=CODE "1": LET last=CODE "8": PRINT first,last
    setup: wait stop
    test: expect var first = 49; expect var last = 56

  - says: INT (RND*16+1) gives 1 to 16, and never 17.
    verdict: confirmed
    found: The seeds that lead to RND's lowest and highest values, 0 and 65535/65536, give 1 and 16.
    basis: firmware
    machines: *both
    listing: |
      10 DEF FN c()=INT (RND*16+1)
      20 RANDOMIZE 45438: LET least=RND*65536: RANDOMIZE 45438: LET low=FN c()
      30 RANDOMIZE 20097: LET most=RND*65536: RANDOMIZE 20097: LET high=FN c()
      40 PRINT least;"/65536 gives ";low'most;"/65536 gives ";high
    setup: wait stop; expect var least = 0; expect var most = 65535
    test: expect var low = 1; expect var high = 16

  - says: Column 17 of a new bar is therefore always solid.
    verdict: confirmed
    found: In 100 bars every other column gets holes, and that one none.
    basis: firmware
    machines: *both
    listing: |
      10 DIM n(17)
      20 FOR i=1 TO 400: LET x=INT (RND*16+1): LET n(x)=n(x)+1: NEXT i
      30 LET holed=0: FOR x=1 TO 17: PRINT "Column ";x,n(x): LET holed=holed+(n(x)>0): NEXT x
    setup: wait stop
    test: expect var n(17) = 0; expect var holed = 16

  - says: Punching four random columns leaves each bar with four holes.
    verdict: contradicted
    found: >-
      Unless the listing draws again after a repeat, which the article does not mention, four draws from 16 differ only
      67% of the time. About a third of the bars have fewer holes.
    basis: firmware
    machines: *both
    listing: |
      10 LET full=0
      20 FOR y=1 TO 100: DIM h(17): LET holes=0
      30 FOR i=1 TO 4: LET x=INT (RND*16+1): LET holes=holes+NOT h(x): LET h(x)=1: NEXT i
      40 LET full=full+(holes=4): NEXT y
      50 PRINT full;" of 100 bars have four holes"
    setup: wait stop
    test: expect var full = 100
    instead: expect var full > 55; expect var full < 80

  - says: After DIM z$(3), the input is always exactly three characters.
    verdict: confirmed
    found: A shorter answer is padded with spaces, and a longer one is cut.
    basis: firmware
    machines: *both
    listing: |
      10 DIM z$(3)
      20 INPUT z$: PRINT "[";z$;"]": GO TO 20
    setup: |
      wait input; type "3\n3r12\n"; wait input
    test: expect text "[3  ]" row 0; expect text "[3r1]" row 1

  - says: DIM z$(3) enforces the length of a move.
    verdict: contradicted
    found: Nothing is refused. 3r12 is cut to 3r1 in silence, and makes one step for twelve.
    basis: firmware
    machines: *both
    listing: &parser |
      10 DIM z$(3)
      500 INPUT z$
      510 LET y=VAL z$(1): LET d$=z$(2): LET dx=VAL z$(3)
      520 PRINT "Bar ";y;", ";d$;", steps ";dx
    setup: |
      wait input; type "3r12\n"; wait 1s
    test: expect no var dx = 1
    instead: expect var z$ = "3r1"; expect var dx = 1

  - says: DIM z$(3) makes the input type-safe.
    verdict: contradicted
    found: It takes any characters. The answer 3r makes VAL stop with Nonsense in BASIC.
    basis: firmware
    machines: *both
    listing: *parser
    setup: |
      wait input; type "3r\n"; wait 1s
    test: expect no error
    instead: expect report "C Nonsense in BASIC, 510"

  - says: VAL z$(1) and VAL z$(3) turn single characters of the input into numbers.
    verdict: confirmed
    found: 7l4 gives 7 and 4, with the direction in z$(2).
    basis: firmware
    machines: *both
    listing: *parser
    setup: |
      wait input; type "7l4\n"; wait stop
    test: expect var y = 7; expect var d$ = "l"; expect var dx = 4

  - says: The gravity subroutine's ty is a local variable.
    verdict: contradicted
    found: A Sinclair BASIC subroutine has no variables of its own, so it overwrites its caller's ty.
    basis: firmware
    machines: *both
    listing: |
      10 LET ty=1: GO SUB 2000: PRINT "ty was 1, and is now ";ty: STOP
      2000 LET ty=9: RETURN
    setup: wait stop
    test: expect var ty = 1
    instead: expect var ty = 9

  - says: In h(17,9) the first index runs from 1 to 17 and the second from 1 to 9, so there is no row 10 to look at.
    verdict: confirmed
    found: h(17,9) can be set, and h(17,10) stops with Subscript wrong.
    basis: firmware
    machines: *both
    listing: |
      10 DIM h(17,9): LET h(1,1)=101: LET h(17,9)=108
      20 PRINT h(17,10)
    setup: wait stop
    test: expect var h(17,9) = 108; expect report "3 Subscript wrong, 20"

  - says: PAPER 0 makes a cell look like a filled block.
    verdict: confirmed
    found: A space on PAPER 0 is black all over, and a plain space beside it is white.
    basis: firmware
    machines: *both
    listing: |
      10 PRINT PAPER 0;" ";: PRINT " "
    setup: wait stop
    test: expect colours in 32 24 8 8 = 1; expect pixel 32 24 = 0; expect pixel 40 24 > 0

  - says: Saving column 1, moving the rest left and putting it back at column 17 turns a row in a circle.
    verdict: confirmed
    found: Every cell moves one place, and none is lost.
    basis: firmware
    machines: *both
    listing: |
      10 DIM h(17): FOR x=1 TO 17: LET h(x)=x: NEXT x
      3000 LET tm=h(1): FOR x=1 TO 16: LET h(x)=h(x+1): NEXT x: LET h(17)=tm
      3010 FOR x=1 TO 17: PRINT h(x);" ";: NEXT x
    setup: wait stop
    test: expect var h() = [2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 1]

  - says: Saving column 17 and filling columns 17 down to 2 from the left does the reverse.
    verdict: confirmed
    found: Every cell moves one place, and none is lost.
    basis: firmware
    machines: *both
    listing: |
      10 DIM h(17): FOR x=1 TO 17: LET h(x)=x: NEXT x
      4000 LET tm=h(17): FOR x=17 TO 2 STEP -1: LET h(x)=h(x-1): NEXT x: LET h(1)=tm
      4010 FOR x=1 TO 17: PRINT h(x);" ";: NEXT x
    setup: wait stop
    test: expect var h() = [17, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16]

  - says: The GO TO 570 in line 630 skips the test for r in line 580.
    verdict: contradicted
    found: When the test in line 570 fails the ROM goes on to line 580, as the article's next sentence admits.
    basis: firmware
    machines: *both
    listing: &dispatcher |
      530 LET d$="r": LET dx=3: LET left=0: LET right=0
      570 IF d$="l" THEN LET left=left+1
      580 IF d$="r" THEN LET right=right+1
      630 LET dx=dx-1: IF dx>0 THEN GO TO 570
      640 PRINT "Line 580 acted ";right;" times"
    setup: wait stop
    test: expect var right = 1
    instead: expect var right = 3

  - says: A move of several steps to the right works all the same, since d$ keeps its value.
    verdict: confirmed
    found: Three steps give three turns to the right and none to the left.
    basis: firmware
    machines: *both
    listing: *dispatcher
    setup: wait stop
    test: expect var d$ = "r"; expect var right = 3; expect var left = 0

  - says: Eight tokens, 101 to 108, start in row 1, above bars whose solid cells are 1.
    verdict: illustrated
    found: The reconstruction puts them in the even columns.
    basis: reconstruction
    machines: *both
    setup: wait line 210
    test: |
      expect var h(1,1) = 0; expect var h(2,1) = 101; expect var h(16,1) = 108
      expect var h(17,2) = 1; expect var h(17,9) = 1
      expect text " 1 2 3 4 5 6 7 8 " row 2

  - says: The grid is shown, and gravity applied, before the first move.
    verdict: illustrated
    found: Lines 1000 and 2000 run before the INPUT in line 500.
    basis: reconstruction
    machines: *both
    test: wait line 1010; wait line 2000; expect no input; wait input; expect line 500

  - says: One input gives a bar, a direction and a number of steps; bar 1 is row 2, and br counts every step.
    verdict: illustrated
    found: 8r4 moves a hole in row 9 from column 13 to column 17, and the screen shows four turns.
    basis: reconstruction
    machines: *both
    setup: |
      wait input; expect var h(13,9) = 0; expect var h(17,9) = 1
      type "8r4\n"; wait input
    test: expect var y = 9; expect var h(17,9) = 0; expect var br = 4; expect text "Turns 4"

  - says: Lines 520 to 560 reject a bad bar, direction or number of steps.
    verdict: illustrated
    found: The reconstruction says which was wrong, and asks again.
    basis: reconstruction
    machines: *both
    setup: wait input
    test: |
      type "9l1\n"; wait input; expect text "a bar from 1 to 8"
      type "1x1\n"; wait input; expect text "l or r" row 21
      type "1l0\n"; wait input; expect text "steps from 1 to 9"
      expect var br = 0

  - says: A token falls through several empty cells in one pass, and scores as soon as it is in row 9.
    verdict: illustrated
    found: With column 2 cleared from the keyboard, one call of line 2000 takes token 1 from the top to the score.
    basis: reconstruction
    machines: *both
    setup: |
      wait line 210; break; wait stop
      type "FOR y=2 TO 9: LET h(2,y)=0: NEXT y: GO TO 200\n"; wait input
    test: expect var sc = 1; expect var h(2,1) = 0; expect var h(2,9) = 0

  - says: The game stops at line 620 when all eight tokens have fallen out.
    verdict: illustrated
    found: Sliding the bar under each token in turn brings them all down.
    basis: reconstruction
    machines: *both
    setup: wait input
    test: |
      repeat until stop {
        if var n(1) > 0 { type "1l3\n"; wait input }
        if var n(2) > 0 { type "2r3\n"; wait input }
        if var n(3) > 0 { type "3l3\n"; wait input }
        if var n(4) > 0 { type "4r3\n"; wait input }
        if var n(5) > 0 { type "5l3\n"; wait input }
        if var n(6) > 0 { type "6r3\n"; wait input }
        if var n(7) > 0 { type "7l3\n"; wait input }
        if var n(8) > 0 { type "8r3\n"; wait input }
      } within 900s
      expect var sc = 8; expect report "9 STOP statement, 620"

  - says: The program has a main part and four subroutines, in the line ranges of the article's table.
    verdict: untested
    basis: reconstruction
    found: Only the listing could show this. The table itself names five subroutines, and the reconstruction follows it.
