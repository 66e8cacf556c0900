/** Busy BASIC programs that never end. Each counts its rounds in memory, where any emulator can show them. */

export interface Workload {
  machine: string;
  task: string;
  listing: string;
  /** The address of the count of rounds, low byte first. */
  counter: number;
}

/** Lines 1 to 9 set up, and the rest are one round. */
type Tasks = Record<string, string[]>;

const SPECTRUM: Tasks = {
  arithmetic: ["10 FOR I=1 TO 3: LET X=SQR I*SIN I+I/7: NEXT I"],
  strings: ['10 LET A$="": FOR I=1 TO 20: LET A$=A$+CHR$ (64+I): LET B$=A$(1 TO I)+STR$ I: NEXT I'],
  print: ['10 POKE 23692,255: FOR I=1 TO 8: PRINT INK I-1;I*I;" THE QUICK BROWN FOX": NEXT I'],
  graphics: ["10 FOR I=0 TO 6: INK I: PLOT 0,I*20: DRAW OVER 1;RND*255,RND*50: NEXT I: BEEP .02,9"],
};

const ZX81: Tasks = {
  arithmetic: ["10 LET X=SQR (N+1)*SIN N+N/7"],
  strings: ['10 LET A$=""', "20 FOR I=1 TO 5", "30 LET A$=A$+CHR$ (37+I)", "40 LET B$=A$(1 TO I)+STR$ I", "50 NEXT I"],
  print: ["10 FOR I=1 TO 3", "20 SCROLL", '30 PRINT I*I;" THE QUICK BROWN FOX"', "40 NEXT I"],
  graphics: ["10 FOR I=0 TO 3", "20 PLOT RND*63,I*10", "30 UNPLOT RND*63,I*10", "40 NEXT I"],
};

const ATARI: Tasks = {
  arithmetic: ["10 FOR I=1 TO 8:X=SQR(I)*SIN(I)+I/7:NEXT I"],
  strings: ["1 DIM A$(60),B$(70)", "10 FOR I=1 TO 60:A$(I)=CHR$(64+I):B$=A$(1,I):B$(I+1)=STR$(I):NEXT I"],
  print: ['10 FOR I=1 TO 12:PRINT I*I;" THE QUICK BROWN FOX":NEXT I'],
  graphics: ["1 GRAPHICS 7", "10 FOR I=0 TO 15:COLOR I:SOUND 0,50+I,10,8:PLOT 0,I*5:DRAWTO RND(0)*159,79:NEXT I"],
  // Two players cross the screen, and their collisions are read.
  players: [
    "1 GRAPHICS 7:POKE 559,46:POKE 54279,64:POKE 53277,3:POKE 704,66:POKE 705,200",
    "2 FOR I=0 TO 7:POKE 16940+I,255-I*9:POKE 17072+I,126:NEXT I",
    "10 FOR I=40 TO 200 STEP 2:POKE 53248,I:POKE 53249,240-I:X=PEEK(53252):NEXT I",
  ],
};

const CPC: Tasks = {
  arithmetic: ["10 FOR I=1 TO 12:X=SQR(I)*SIN(I)+I/7:NEXT I"],
  strings: ['10 A$="":FOR I=1 TO 40:A$=A$+CHR$(64+I):B$=LEFT$(A$,I)+STR$(I):NEXT I'],
  print: ['10 FOR I=1 TO 6:PEN 1+I MOD 3:PRINT I*I;" THE QUICK BROWN FOX":NEXT I'],
  graphics: ["1 MODE 0", "10 FOR I=0 TO 15:PLOT 0,I*25,I:DRAW RND*640,399:NEXT I:SOUND 129,100+RND*300,50"],
};

function workloadsOf(machine: string, counter: number, tasks: Tasks): Workload[] {
  const counting = [
    "900 LET N=N+1",
    `910 POKE ${counter},N-256*INT (N/256)`,
    `920 POKE ${counter + 1},INT (N/256)`,
    "930 GOTO 10",
  ];
  return Object.entries(tasks).map(([task, lines]) => {
    const listing = ["9 LET N=0", ...lines, ...counting].sort((a, b) => parseInt(a, 10) - parseInt(b, 10));
    return { machine, task, counter, listing: `${listing.join("\n")}\n` };
  });
}

/** Each counter is in two bytes that the firmware leaves alone. */
export const WORKLOADS: Workload[] = [
  ...workloadsOf("spectrum48", 23728, SPECTRUM),
  ...workloadsOf("spectrum128", 23728, SPECTRUM),
  ...workloadsOf("ts2068", 23728, SPECTRUM),
  ...workloadsOf("zx81", 16507, ZX81),
  ...workloadsOf("atari800", 1536, ATARI),
  ...workloadsOf("cpc6128", 32768, CPC),
];

export const MACHINE_NAMES = [...new Set(WORKLOADS.map(({ machine }) => machine))];
