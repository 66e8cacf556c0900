# Model-labelled. The statements are the article's, in our own words.
#
# The article prints no listing. Its claims about the CPC are tried on probe programs of ours, which end in an endless
# line 90 so that "Ready" does not touch the screen. Its claims about the game can only be illustrated.
# The screen's first pixel is at 64,36 in the picture, and a MODE 1 pixel is two wide.
version: 1
claims:
  - says: Printing CHR$(4)+"2" does what MODE 2 does.
    verdict: confirmed
    found: The firmware and the screen both go from mode 1 to mode 2, and the screen is cleared.
    basis: firmware
    machines: &both [cpc464, cpc6128]
    listing: |
      10 MODE 1:PRINT "BEFORE"
      20 PRINT CHR$(4)+"2";"AFTER"
      90 GOTO 90
    setup: &done wait line 90; wait 15f
    test: |
      expect hardware "Displayed mode" = "2"; expect hardware "Firmware mode" = "2"
      expect text "AFTER" row 0; expect no text "BEFORE"

  - says: Printing CHR$(14)+"0" does what PAPER 0 does.
    verdict: confirmed
    found: On a screen of paper 3, a space printed after it is in pen 0.
    basis: firmware
    machines: *both
    listing: |
      10 MODE 1:PAPER 3:CLS
      20 PRINT " ";CHR$(14)+"0";" "
      90 GOTO 90
    setup: *done
    test: expect peek &C000 = &FF; expect peek &C002 = 0

  - says: Printing CHR$(29) and two CHR$(64) does what BORDER 0,0 does.
    verdict: confirmed
    found: The border turns black, because only a parameter's low five bits count.
    basis: firmware
    machines: *both
    listing: |
      10 MODE 1:BORDER 6
      20 PRINT CHR$(29)+CHR$(64+0)+CHR$(64+0);"BORDER"
      90 GOTO 90
    setup: *done
    test: expect hardware "Border" = "0 (black)"

  - says: The control code for INK is CHR$(18).
    verdict: contradicted
    found: Code 18 clears the rest of the line, and what follows it is printed as letters. INK is code 28.
    basis: firmware
    machines: *both
    listing: |
      10 MODE 1:PRINT "ABCDEFGH";:LOCATE 3,1:v=1
      20 PRINT CHR$(18)+CHR$(64+v)+CHR$(64+v)
      90 GOTO 90
    setup: *done
    test: expect hardware "Ink 1" = "1 (blue)"
    instead: expect hardware "Ink 1" = "24 (bright yellow)"; expect text "ABAA    " row 0

  - says: The control code for INK takes two parameters.
    verdict: contradicted
    found: Code 28 takes three, a pen and two colours. Given two, it swallows the next character as the third.
    basis: firmware
    machines: *both
    listing: |
      10 MODE 1:PRINT CHR$(28)+CHR$(64+2)+CHR$(64+2);"BC"
      20 PRINT CHR$(28)+"1"+CHR$(64+6)+CHR$(64+6);"DE"
      90 GOTO 90
    setup: *done
    test: expect text "BC" row 0
    instead: |
      expect text "C " row 0 column 0; expect text "DE" row 1
      expect hardware "Ink 1" = "6 (bright red)"

  - says: Printing CHR$(25), a character and eight bytes does what SYMBOL does.
    verdict: confirmed
    found: It does for characters from 240 up. A lower one is left alone, as SYMBOL AFTER has not made room for it.
    basis: firmware
    machines: *both
    listing: |
      10 MODE 2:FOR i=0 TO 7:rows$=rows$+CHR$(2^i):NEXT
      20 PRINT CHR$(25)+CHR$(240)+rows$;CHR$(25)+"A"+rows$;CHR$(240);"A"
      90 GOTO 90
    setup: *done
    test: |
      expect peek &C000 = 1; expect peek &D800 = 8; expect peek &F800 = 128
      expect peek &C001 = &18 # the top row of the usual A

  - says: With CHR$(8) at the start of a tile, LOCATE 2*x serves in place of LOCATE 2*x-1.
    verdict: confirmed
    found: The backspace puts the two characters in the same columns.
    basis: firmware
    machines: *both
    listing: |
      10 MODE 2:x=5
      20 LOCATE 2*x-1,1:PRINT "AB"
      30 LOCATE 2*x,2:PRINT CHR$(8)+"AB"
      90 GOTO 90
    setup: *done
    test: expect text "AB" row 0 column 8; expect text "AB" row 1 column 8

  - says: One PRINT can stand in for MODE, PAPER, BORDER, INK and SYMBOL together.
    verdict: confirmed
    found: All five take effect, given the right code for INK.
    basis: firmware
    machines: *both
    listing: |
      10 MODE 1:PAPER 1
      20 PRINT "{EOT}2{SO}0{GS}@@{FS}1FF{EM}{&F0}UUUUUUUU{&F0}"
      90 GOTO 90
    setup: *done
    test: |
      expect hardware "Displayed mode" = "2"; expect hardware "Border" = "0 (black)"
      expect hardware "Ink 1" = "6 (bright red)"; expect peek &C000 = &55

  - says: CALL &BD1C,1 puts the screen in MODE 1 without clearing it.
    verdict: confirmed
    found: The gate array shows mode 1, the screen keeps its bytes, and the firmware still believes in mode 2.
    basis: firmware
    machines: *both
    listing: |
      10 MODE 2:PRINT "STILL HERE"
      20 CALL &BD1C,1
      90 GOTO 90
    setup: *done
    test: &switched |
      expect hardware "Displayed mode" = "1"; expect hardware "Firmware mode" = "2"
      expect text "STILL HERE"

  - says: The value of that CALL's parameter does not matter.
    verdict: confirmed
    found: CALL &BD1C,98 gives mode 1 too.
    basis: firmware
    machines: *both
    listing: |
      10 MODE 2:PRINT "STILL HERE"
      20 CALL &BD1C,98
      90 GOTO 90
    setup: *done
    test: *switched

  - says: The CALL needs one parameter so that the Z80's A register holds 1.
    verdict: confirmed
    found: A holds the number of parameters, so none gives mode 0 and two give mode 2.
    basis: firmware
    machines: *both
    listing: |
      10 MODE 1:MEMORY &7FFF:REM The routine is LD (&8004),A and RET
      20 POKE &8000,&32:POKE &8001,4:POKE &8002,&80:POKE &8003,&C9
      30 CALL &8000,98:a=PEEK(&8004):PRINT "A =";a
      40 CALL &BD1C
      50 CALL &BD1C,1,1
      60 CALL &BD1C,0
      90 GOTO 90
    test: |
      wait line 50; expect var a = 1; expect hardware "Displayed mode" = "0"
      wait line 60; expect hardware "Displayed mode" = "2"
      wait line 90; expect hardware "Displayed mode" = "1"

  - says: After that CALL, two MODE 2 characters make a tile in four colours.
    verdict: confirmed
    found: All four inks show within the eight pixels by eight.
    basis: firmware
    machines: *both
    listing: |
      10 MODE 2:CALL &BD1C,1
      20 SYMBOL 240,&F0,&F0,&F0,&F0,0,0,0,0:SYMBOL 241,&F,&F,&F,&F,&FF,&FF,&FF,&FF
      30 PRINT CHR$(240)+CHR$(241)
      90 GOTO 90
    setup: *done
    test: expect colours in 64 36 16 8 = 4

  - says: Each character then gives four pixels, coded as MODE 1 codes a byte of the screen.
    verdict: confirmed
    found: Rows of &53 show pens 0, 1, 2 and 3 from left to right, as PLOT draws them in a true MODE 1.
    basis: firmware
    machines: *both
    listing: |
      10 MODE 1:FOR p=0 TO 3:PLOT 2*p,398,p:NEXT:FOR i=1 TO 15:CALL &BD19:NEXT
      20 FOR i=1 TO 5:CALL &BD19:NEXT
      30 MODE 2:CALL &BD1C,1:SYMBOL 240,&53,&53,&53,&53,&53,&53,&53,&53:PRINT CHR$(240)
      90 GOTO 90
    setup: |
      wait line 20
      remember pen0 = pixel 64 36; remember pen1 = pixel 66 36; remember pen2 = pixel 68 36; remember pen3 = pixel 70 36
      expect colours in 64 36 8 1 = 4
      wait line 90; wait 15f
    test: |
      expect pixel 64 40 = remembered pen0; expect pixel 66 40 = remembered pen1
      expect pixel 68 40 = remembered pen2; expect pixel 70 40 = remembered pen3

  - says: After that CALL, PRINT cannot give ordinary text.
    verdict: confirmed
    found: Each letter is squeezed into four pixels of mixed colours, and none can be read as MODE 1 text.
    basis: firmware
    machines: *both
    listing: |
      10 MODE 2:CALL &BD1C,1:PRINT "SCORE"
      20 REM The screen is read in the firmware's mode, so make that the one displayed
      30 IF PEEK(&B1C8)=2 THEN POKE &B1C8,1 ELSE POKE &B7C3,1
      90 GOTO 90
    setup: wait line 90; wait 15f; expect hardware "Firmware mode" = "1"
    test: expect no text "SCORE"; expect colours in 64 36 40 8 = 4; expect colours in 104 36 40 8 = 1

  - says: POKE &B7C3,1 makes PRINT work in MODE 1 again.
    verdict: confirmed
    found: On the 6128 that byte is the firmware's screen mode, and the text is whole.
    basis: firmware
    listing: &poke-6128 |
      10 MODE 2:CALL &BD1C,1
      20 POKE &B7C3,1:PRINT CHR$(143);"SCORE"
      90 GOTO 90
    setup: *done
    test: &legible |
      expect hardware "Firmware mode" = "1"; expect text "SCORE" row 0 column 1
      expect colours in 80 36 80 8 = 2

  - says: On the 464, POKE &B1C8,1 does the same.
    verdict: confirmed
    found: That is where the 464's firmware keeps its screen mode.
    basis: firmware
    machines: [cpc464]
    listing: &poke-464 |
      10 MODE 2:CALL &BD1C,1
      20 POKE &B1C8,1:PRINT CHR$(143);"SCORE"
      90 GOTO 90
    setup: *done
    test: *legible

  - says: The 464 needs a version of its own, because POKE &B7C3 will not do there.
    verdict: confirmed
    found: The POKE raises no error and changes nothing, so the text stays garbled.
    basis: firmware
    machines: [cpc464]
    listing: *poke-6128
    setup: *done
    test: expect running; expect hardware "Firmware mode" = "2"; expect colours in 72 36 40 8 = 4

  - says: After the POKE, the 464 prints in pen 1.
    verdict: confirmed
    found: A solid block is stored as &F0, which is pen 1, because the 464 keeps MODE 2's pixel masks at &B1CF.
    basis: firmware
    machines: [cpc464]
    listing: *poke-464
    setup: *done
    test: expect peek &C000 = &F0; expect peek &C001 = &F0; expect peek &B1CF = &80

  - says: After the POKE, the other models print in pen 3.
    verdict: confirmed
    found: On the 6128 a solid block is stored as &FF, which is pen 3. The 664 was not tried.
    basis: firmware
    listing: *poke-6128
    setup: *done
    test: expect peek &C000 = &FF; expect peek &C001 = &FF

  - says: Poking 2 again brings back the four-colour tiles.
    verdict: confirmed
    found: A tile printed between two lines of good text has all four inks.
    basis: firmware
    machines: *both
    listing: |
      10 MODE 2:CALL &BD1C,1:IF PEEK(&B1C8)=2 THEN p=&B1C8 ELSE p=&B7C3
      20 SYMBOL 240,&53,&53,&53,&53,&53,&53,&53,&53
      30 POKE p,1:PRINT "ABOVE"
      40 POKE p,2:PRINT CHR$(240)+CHR$(240)
      50 POKE p,1:PRINT "BELOW"
      90 GOTO 90
    setup: *done
    test: expect text "ABOVE" row 0; expect colours in 64 44 16 8 = 4; expect text "BELOW" row 2

  - says: Printing a square as one MODE 1 character, after the POKE, is a little faster than printing a tile.
    verdict: confirmed
    found: >-
      200 squares take about 490 ticks of TIME, against about 580 for tiles. The gain is all in the tile's backspace and
      its LOCATE 2*x: two bare MODE 2 characters are no slower than one of MODE 1.
    basis: firmware
    machines: *both
    listing: |
      10 MODE 2:CALL &BD1C,1:IF PEEK(&B1C8)=2 THEN p=&B1C8 ELSE p=&B7C3
      20 x=3:a$=STRING$(2,143):GOSUB 60:bare=t:a$=CHR$(8)+a$
      30 t=TIME:FOR i=1 TO 200:LOCATE 2*x,1:PRINT a$;:NEXT:tiles=TIME-t
      40 POKE p,1:a$=CHR$(143):GOSUB 60:squares=t:saving=1-squares/tiles
      50 PRINT:PRINT "TILES";tiles;"BARE";bare;"SQUARES";squares:GOTO 90
      60 t=TIME:FOR i=1 TO 200:LOCATE x,1:PRINT a$;:NEXT:t=TIME-t:RETURN
      90 GOTO 90
    setup: *done
    test: expect var squares < var tiles; expect var saving > 0.05; expect var saving < 0.5

  - says: The game needs only BASIC 1.0, and so runs on every CPC.
    verdict: illustrated
    found: The reconstruction uses the same tricks, and plays on the 464 and the 6128.
    basis: reconstruction
    machines: *both
    setup: &ready wait line 190
    test: key SPACE; key LEFT for 50f; wait line 890 within 10s; expect var o = 9; expect text "SCORE"

  - says: The cursor keys move the saboteur, and Space lays one of ten charges.
    verdict: illustrated
    found: He steps up, lays a charge and runs, which leaves nine.
    basis: reconstruction
    setup: *ready
    test: |
      expect var o = 10; remember row = var t
      key UP; wait var t < remembered row within 1s
      key SPACE; key LEFT for 50f; expect var s < var q
      wait var o = 9 within 5s

  - says: The guard starts at the centre, or on the first free square to its right, and the saboteur by a wall.
    verdict: illustrated
    found: With ammunition on the centre square and the next, the guard starts on the third.
    basis: reconstruction
    seed: 3
    setup: *ready
    test: expect var b(16,12) = 1; expect var b(17,12) = 1; expect var g = 18; expect var h = 12; expect var t = 22

  - says: The guard closes in by one axis at a time, and shoots at once when he faces the saboteur.
    verdict: illustrated
    found: A saboteur who stands still is found and shot, which ends the game.
    basis: reconstruction
    seed: 1
    setup: *ready
    test: key A; wait line 1140 within 60s; expect text "SHOT BY THE GUARD"

  - says: An explosion takes the nine squares around it, and spreads from any ammunition that it meets.
    verdict: illustrated
    found: One charge beside a drum sets off ten, for 100 points.
    basis: reconstruction
    setup: *ready
    test: |
      key UP; key RIGHT; key SPACE; key LEFT for 50f
      wait line 890 within 10s; expect var e = 11; expect var a = 100

  - says: An explosion stops spreading when its buffer of 50 positions is full.
    verdict: untested
    found: Only the missing listing could settle this. The reconstruction has the limit, but its maps rarely reach it.

  - says: A guard who is near, or blocked, tries new squares, then those used once, and then forgets them all.
    verdict: untested
    found: Only the missing listing could settle this. The reconstruction follows the description.

  - says: The program is ten lines long, with the jobs and the variables that the article lists.
    verdict: untested
    found: The article prints no listing.

  - says: The explosion and the guard follow Don Priestley's ZX81 game of 1982, which was disassembled to study them.
    verdict: untested
    found: Neither program is at hand.
