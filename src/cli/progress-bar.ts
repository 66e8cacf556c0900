const BAR_WIDTH = 30;
const LINES_IN_A_LOG = 10;

/** Redrawn in place on a terminal; a log gets a line at each tenth. */
export class ProgressBar {
  private readonly total: number;
  private done = 0;

  constructor(total: number) {
    this.total = total;
  }

  advance(): void {
    const share = (done: number, parts: number): number => Math.floor((done * parts) / this.total);
    this.done++;
    const line = `[${"#".repeat(share(this.done, BAR_WIDTH)).padEnd(BAR_WIDTH, ".")}] ${this.done}/${this.total} files`;
    if (process.stderr.isTTY) process.stderr.write(`${line}${this.done === this.total ? "\n" : "\r"}`);
    else if (share(this.done, LINES_IN_A_LOG) > share(this.done - 1, LINES_IN_A_LOG)) process.stderr.write(`${line}\n`);
  }
}
