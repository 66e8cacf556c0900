version: 1
title: Towers
machine: zx81
summary: The Tower of Hanoi in block graphics, for the ZX81 or Timex 1000.
citation:
  publication: timexsinclair.com
prints-listing: false
how-to-play: >-
  Move the tower from peg 2 to peg 1 or peg 3, one disc at a time, and never put a disc on a smaller one. Type the peg
  to take from and ENTER, then the peg to put on and ENTER. The best game is 63 moves.
poster: |
  wait input; type "2\n1\n2\n3\n1\n3\n2\n1\n"
  wait text "MOVE 5"; wait input
fingerprints:
  - v1-96-b70a47bf
  - v1-96-72a19449
  - v1-96-b26dc7d6
  - v1-96-3f0685d3
  - v1-96-af64aa8d
  - v1-96-eb3e7f25
  - v1-96-a12279ef
  - v1-96-2428f7dc
  - v1-96-c29c4115
  - v1-96-52328cfe
  - v1-96-39b938a2
  - v1-96-3b32df7e
