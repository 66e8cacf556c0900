/** For each machine, a program that asks for a number and prints its double. */
export const DOUBLERS = {
  spectrum48: '10 BRIGHT 1\n20 INPUT "Number";n\n30 PRINT "TWICE ";n*2\n',
  spectrum128: '10 PLAY "c"\n20 INPUT "Number";n\n30 PRINT "TWICE ";n*2\n',
  ts2068: '10 ON ERR RESET\n20 INPUT "Number";n\n30 PRINT "TWICE ";n*2\n',
  zx81: '10 SLOW\n20 INPUT N\n30 PRINT "TWICE ";N*2\n',
  atari800: '10 GRAPHICS 0\n20 INPUT N\n30 PRINT "TWICE ";N*2\n',
  atari800xl: '10 GRAPHICS 0\n20 INPUT N\n30 PRINT "TWICE ";N*2\n',
  cpc464: '10 MODE 1\n20 INPUT n\n30 PRINT "TWICE";n*2\n',
  cpc6128: '10 MODE 1\n20 INPUT n\n30 PRINT "TWICE";n*2\n',
};

/** Text that all four dialects read, made a machine's by its header. */
export const listingFor = (machine: string, ...lines: string[]) => [`# machine: ${machine}`, ...lines, ""].join("\n");
