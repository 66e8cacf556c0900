version: 1
title: Lines of Action
machine: atari800
summary: Two players race to join their twelve men, in a board game by Claude Soucie.
citation:
  author: Sol Guber
  publication: ROM Magazine, issue 9
  date: December 1984/January 1985
how-to-play: >-
  Join all your men into one group, diagonals included. A man moves along a row, column or diagonal exactly as many
  squares as there are men on that line. He may jump his own men but not the other side's, and takes one by landing on
  it. White plays with joystick 1 (the arrows and Space) and Black with joystick 2 (W, A, S, D and F). Fire on a man,
  then on the square where he is to go. In the reconstruction, fire at the title to start with the moves shown, or press
  N to play without them. The original first asks its questions at the keyboard: answer each and press Return.
prints-listing: true
fingerprints:
  - v1-96-e97ad50a
  - v1-96-d9e6bc37
  - v1-96-6b333643
  - v1-96-0bcad3ce
  - v1-96-baf1b778
  - v1-96-8e988916
  - v1-96-40fa91e2
  - v1-96-0faef775
  - v1-96-028a183f
  - v1-96-9f0701dd
  - v1-96-4f76e39d
  - v1-96-c48494dc
poster: |
  wait line 3080; joy 1 fire for 3f; wait text "WHITE to move"
  repeat 3 { joy 1 up for 3f; wait 3f }
  joy 1 fire for 3f; wait text "D1 to"
  repeat 2 { joy 1 down for 3f; wait 3f }
  wait var HERE = 34; wait line 310; wait peek 711 = 30
