version: 1
errata:
  - { line: 2O, replace: 2O, with: "20", kind: scan, reason: The letter O for a zero. }
  - { line: 2O, replace: 1O, with: "10", kind: scan, reason: The letter O for a zero. }
  - { line: 30, replace: PRlNT, with: PRINT, kind: scan, reason: A small L for an I. }
  - { line: 31, join: "", kind: scan, reason: A wrapped row. }
  - { line: 30, replace: ";31 ", with: ";", kind: scan, reason: A speck. }
  - { line: 35, delete: true, kind: scan, reason: From another listing. }
  - { line: 40, occurrence: 1, replace: 40 LET, with: 39 LET, kind: conjecture, reason: Out of order. }
  - { line: 40, occurrence: 1, replace: l, match: all, with: "1", kind: scan, reason: A small L for a one. }
  - { line: 5, insert: CLS, kind: conjecture, reason: The prose says so. }
  - { line: 2O, replace: TO 10, with: TO 12, kind: author, reason: The prose says twelve. }
