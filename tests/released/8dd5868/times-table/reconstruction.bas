# machine: spectrum48
10 INPUT n: FOR i=1 TO 12: PRINT i*n: NEXT i
