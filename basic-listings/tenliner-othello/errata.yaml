# Model-labelled.
version: 1
errata:
  - line: 3
    replace: '"/ "'
    with: '"/  "'
    kind: conjecture
    reason: The text has lost its runs of spaces. A square is three characters wide, and with two the board has notches.
