version: 1
claims:
  - says: It prints the table of the number that you type.
    verdict: confirmed
    found: 7 gives 7, 14, 21 and so on.
    setup: &seven |
      wait input; type "7\n"; wait stop
    test: expect text "3 x 7 = 21"
  - says: The table goes up to twelve times.
    verdict: contradicted
    found: It ends at ten.
    setup: *seven
    test: expect text "12 x 7 = 84"
    instead: expect text "10 x 7 = 70"; expect no text "11 x"
  - says: It was meant to go up to twelve times.
    verdict: confirmed
    found: It does once the bug is fixed.
    fix-bugs: true
    seed: 3
    setup: *seven
    test: expect text "12 x 7 = 84"
  - says: BASIC can multiply.
    verdict: confirmed
    found: It can.
    basis: firmware
    machines: [spectrum48, zx81]
    listing: 10 PRINT 6*7
    test: wait text "42"
  - says: A table can be that long.
    verdict: illustrated
    found: The reconstruction's is.
    basis: reconstruction
    setup: *seven
    test: expect text "84"
  - says: It took a weekend to write.
    verdict: untested
    found: No run can show that.
