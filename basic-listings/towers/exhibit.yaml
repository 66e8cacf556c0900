version: 1
title: Towers
machine: zx81
summary: The Tower of Hanoi, in block graphics.
citation:
  publication: timexsinclair.com
prints-listing: false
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
