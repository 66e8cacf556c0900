version: 1
title: Lines of Action
machine: atari800
summary: Two players race to join their twelve men, in a board game by Claude Soucie.
citation:
  author: Sol Guber
  publication: ROM Magazine, issue 9
  date: December 1984/January 1985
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
