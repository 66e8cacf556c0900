version: 1
title: Sabotage
machine: cpc6128
summary: Lay ten charges among the ammunition, and keep out of the guard's sight.
citation:
  author: Copper France
how-to-play: >-
  The cursor keys move the white saboteur, and Space lays a charge. Run: it goes off in under three seconds, takes the
  eight squares around it, and spreads through any blue ammunition that it touches. Each drum scores 10, and the guard
  200. He shoots on sight along a clear row or column. Each of the ten charges is a round, which starts when you press a
  key.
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
poster: |
  wait line 190
  key UP; key RIGHT; key SPACE; key LEFT for 50f
  wait line 890
