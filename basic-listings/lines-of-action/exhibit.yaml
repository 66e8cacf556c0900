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
  it. Fire on a man, then on the square where he is to go. Joystick 1 is the arrows and Space, and joystick 2 is W, A,
  S, D and F.

  The original first asks its questions at the keyboard: answer each and press Return. If you answer 1 to "1 OR 2
  JOYSTICKS", both sides play with joystick 1. If you answer 2, White has joystick 1 and Black has joystick 2.

  In the reconstruction, fire at the title to start with the moves shown, or press N to play without them. Black always
  has joystick 2 there. With only one joystick, play Black on its keys, or pass the stick over with "Swap the two
  joysticks" in Settings.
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
original-poster: |
  wait input; type "N\n"; wait input; type "1\n"; wait input; type "WHITE\n"; wait input; type "BLACK\n"
  wait input; type "N\n"; wait line 58
