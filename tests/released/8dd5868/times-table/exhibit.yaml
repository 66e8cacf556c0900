version: 1
title: Times Table
machine: spectrum48
summary: Prints a multiplication table.
citation: { author: The typein project, publication: Its tests, date: "2026", url: "https://example.org/times" }
how-to-play: Type a number.
prints-listing: true
poster: wait input; type "7\n"; wait stop
fingerprints:
  - v1-96-de8c4eb7
  - v1-96-7883df15
  - v1-96-fee17961
  - v1-96-35cc847f
  - v1-96-1ee317b4
  - v1-96-a0925207
  - v1-96-29e66884
  - v1-96-7ccca5fb
  - v1-96-658afed9
  - v1-96-c07301d8
  - v1-96-ee983386
  - v1-96-cd9ddb00
