version: 1
title: Fallout
machine: spectrum48
summary: >-
  Slide eight bars until their holes line up and eight numbered tokens fall through. The article, from a Timex site,
  names no machine: its PAPER and ASCII codes rule out the ZX81, and fit the Spectrum and the Timex Sinclair 2068 alike.
prints-listing: false
how-to-play: >-
  Type three characters and ENTER: a bar from 1 to 8, l or r for left or right, and from 1 to 9 steps. So 3r2 slides
  bar 3 two steps to the right. A bar wraps round, and carries any token that is in one of its holes. Get all eight
  tokens out of the bottom in as few turns as you can; each step is a turn.
poster: |
  wait input; type "1r2\n2l3\n3r3\n4l2\n"
  wait input
fingerprints:
  - v1-96-fca702d7
  - v1-96-f3142d75
  - v1-96-d46ccc27
  - v1-96-49edc094
  - v1-96-22b0c304
  - v1-96-d0bd5c77
  - v1-96-ddcc2de6
  - v1-96-f63283cb
  - v1-96-8ef42587
  - v1-96-ed409be6
  - v1-96-afac1294
  - v1-96-522f7264
