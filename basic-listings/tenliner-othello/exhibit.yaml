version: 1
title: Tenliner Othello
machine: spectrum48
summary: Othello against the computer or a friend, which the original fits into ten lines by jumping within them.
citation:
  author: Einar Saukas
  date: 2016
how-to-play: >-
  Type 1 and ENTER to play Blue against the computer, or 2 for two players. The border shows whose turn it is. Type a
  row and ENTER, then a column and ENTER: row 3, column 4 is a first move. A move must trap a straight line of the other
  side's disks, which change colour, and the newest disk is cyan or magenta. Row 0 and column 0 ask the computer to move
  for you, or to pass if you cannot move. The side with more disks at the end wins. The original is played in the same
  way, but stops with an error at a row beyond 8.
poster: |
  wait input; type "1\n"
  repeat 10 { wait input; type "0\n0\n" }
  wait input
fingerprints:
  - v1-96-3c585159
  - v1-96-635a91de
  - v1-96-e2c3bc76
  - v1-96-80481619
  - v1-96-f900ea63
  - v1-96-4741b50a
  - v1-96-e09529b9
  - v1-96-5b6ad0d4
  - v1-96-69c2364d
  - v1-96-bcb11c9e
  - v1-96-9af48915
  - v1-96-fb01fcc8
original-poster: |
  wait input; type "1\n"
  repeat 4 { wait input; type "0\n0\n" }
  wait input
