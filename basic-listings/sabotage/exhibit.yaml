version: 1
title: Sabotage
machine: cpc6128
summary: Lay ten charges among the ammunition, and keep out of the guard's sight.
citation:
  author: Copper France
prints-listing: false
fingerprints:
  - v1-96-6b316eca
  - v1-96-fa881819
  - v1-96-735e40fc
  - v1-96-82f4d1b0
  - v1-96-02d48cf5
  - v1-96-ae1136a8
  - v1-96-7c6775f5
  - v1-96-25575bb5
  - v1-96-18a29510
  - v1-96-0ae1556e
  - v1-96-a205928c
  - v1-96-3386972d
