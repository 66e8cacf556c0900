version: 1
title: Tenliner Othello
machine: spectrum48
summary: Othello against the computer, in ten lines of BASIC.
citation:
  author: Einar Saukas
  date: 2016
prints-listing: true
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
