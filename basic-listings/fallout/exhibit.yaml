version: 1
title: Fallout
machine: spectrum48
summary: Slide the bars so that eight tokens fall through their holes.
prints-listing: false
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
