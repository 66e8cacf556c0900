/** Ways to build the rule for a statement out of smaller ones. */

export type Rule<Scanner> = (scanner: Scanner) => void;

export function optional<Scanner extends { atStatementEnd(): boolean }>(rule: Rule<Scanner>): Rule<Scanner> {
  return (scanner) => {
    if (!scanner.atStatementEnd()) rule(scanner);
  };
}

export function separated<Scanner>(expectSeparator: Rule<Scanner>, rules: Rule<Scanner>[]): Rule<Scanner> {
  return (scanner) => {
    for (const [index, rule] of rules.entries()) {
      if (index > 0) expectSeparator(scanner);
      rule(scanner);
    }
  };
}

export function repeated<Scanner>(acceptSeparator: (scanner: Scanner) => boolean, rule: Rule<Scanner>): Rule<Scanner> {
  return (scanner) => {
    do rule(scanner);
    while (acceptSeparator(scanner));
  };
}
