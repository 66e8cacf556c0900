/** BASIC's messages, by error number. The last two are BASIC 1.1's. */
const ERROR_MESSAGES = [
  "Unknown error",
  "Unexpected NEXT",
  "Syntax error",
  "Unexpected RETURN",
  "DATA exhausted",
  "Improper argument",
  "Overflow",
  "Memory full",
  "Line does not exist",
  "Subscript out of range",
  "Array already dimensioned",
  "Division by zero",
  "Invalid direct command",
  "Type mismatch",
  "String space full",
  "String too long",
  "String expression too complex",
  "Cannot CONTinue",
  "Unknown user function",
  "RESUME missing",
  "Unexpected RESUME",
  "Direct command found",
  "Operand missing",
  "Line too long",
  "EOF met",
  "File type error",
  "NEXT missing",
  "File already open",
  "Unknown command",
  "WEND missing",
  "Unexpected WEND",
  "File not open",
  "Broken in",
];

/** BASIC 1.1's error for a file that could not be opened or read. It prints nothing where AMSDOS has spoken. */
export const FILE_ERROR = 32;

export function reportOf(ending: number | "break", line: number | null, messages: number): string {
  const known = ending !== "break" && ending < messages;
  const message = ending === "break" ? "Break" : ERROR_MESSAGES[known ? ending : 0];
  return line === null ? message : `${message} in ${line}`;
}

/** A message of AMSDOS on one line, without the padding of its file name. */
export function tidied(diskMessage: string): string {
  return diskMessage.replace(/ +\./g, ".").replace(/\s+/g, " ").trim();
}
