import { asSentence } from "../intake/wording.ts";
import type { Observer } from "../session/script/conditions.ts";
import type { StepFailure } from "../session/script/script-runner.ts";
import type { Condition, Step } from "../session/script/steps.ts";
import type { Session } from "../session/session.ts";
import { findingOf, quoted, secondsInWords, stateOf } from "./findings.ts";
import { InputLog } from "./input-log.ts";
import { type Finding, isSameFact, sentenceOf } from "./sentences.ts";

/** A test in a loop can find thousands of things. The last are those that settle it. */
const MOST_MOMENTS = 3;
const MOST_FINDINGS = 8;

const AWAITED = { input: "ask for input", running: "run on", stopped: "stop", error: "fail" };

/** What was found between one input and the next. */
interface Moment {
  inputs: number;
  when: string;
  findings: Finding[];
  untold: number;
}

function isAboutState(condition: Condition): boolean {
  return condition.kind === "no" ? isAboutState(condition.condition) : ["state", "line"].includes(condition.kind);
}

/** Follows a claim's steps as they are done, and tells in plain words what they found, and after what. */
export class Witness {
  private readonly session: Session;
  private readonly observer: Observer;
  private readonly inputs: InputLog;
  /** The steps that have begun and not ended, the innermost last. After a failure, those that it was in. */
  private open: { step: Step; began: number }[] = [];
  private moments: Moment[] = [];
  private hasLeftOut = false;
  /** What the failure of an earlier script has said already. */
  private told?: Pick<Moment, "inputs" | "findings">;

  constructor(session: Session, observer: Observer) {
    this.session = session;
    this.observer = observer;
    this.inputs = new InputLog(observer);
  }

  /** Forgets what has been found, but not what has been done. */
  startScript(): void {
    this.open = [];
    this.moments = [];
    this.hasLeftOut = false;
  }

  begin(step: Step): void {
    this.inputs.note(step, this.isInCall);
    this.open.push({ step, began: this.session.seconds });
  }

  end(step: Step): void {
    // `repeat until stop` leaves the steps inside it unended.
    this.open.length = this.open.findLastIndex((entry) => entry.step === step);
    if (step.kind === "expect") this.note(findingOf(step.condition, this.session, this.observer));
    // Most waits only keep in step with the program, and so do all that are inside a step of the script's own.
    if (step.kind !== "wait" || this.isInCall || (isAboutState(step.condition) && !step.within)) return;
    this.note(this.findingOfWait(step.condition, "reached"));
  }

  /** Of a script that passed. It is empty if that found only what an earlier failure has told. */
  account(): string {
    if (this.moments.length === 0) this.note(stateOf(this.session));
    const sentences = this.moments.flatMap(({ findings, when, untold }) =>
      findings.length > 0 ? this.sentence(findings, when, untold) : [],
    );
    return [...(this.hasLeftOut ? ["The earlier checks held."] : []), ...sentences].join(" ");
  }

  accountOfFailure({ step, reason }: StepFailure): string {
    const waited = this.session.seconds - (this.open.findLast((entry) => entry.step === step)?.began ?? 0);
    let finding: Finding;
    if (step.kind === "wait" && step.condition.kind === "state")
      finding = { lead: "the program did not", item: AWAITED[step.condition.states[0]] };
    else if (step.kind === "wait") finding = this.findingOfWait(step.condition, "did not reach");
    else if ("condition" in step) finding = findingOf(step.condition, this.session, this.observer);
    else if (step.kind === "type" && waited > 0) finding = { lead: "the program", item: "did not take all the keys" };
    else return asSentence(`the step ${quoted(step.written)} could not be done: ${reason}`);

    const state = stateOf(this.session);
    const hasFailed = this.session.machine.probe.status().state === "error";
    const findings =
      !isSameFact(finding, state) && (step.kind !== "expect" || hasFailed) ? [finding, state] : [finding];
    this.told = { inputs: this.inputs.count, findings };
    // Nothing more was to be expected of a program that had ended.
    const isPatient = step.kind !== "expect" && !this.session.hasEnded;
    const wait = `a wait of ${secondsInWords(waited)}`;
    let { when } = this;
    if (isPatient) when = this.inputs.latest ? `${when}, even with ${wait}` : `even after ${wait}`;
    return findings.map((it) => this.sentence([it], it === finding ? when : "")).join(" ");
  }

  private get isInCall(): boolean {
    return this.open.some(({ step }) => step.kind === "call");
  }

  private get when(): string {
    if (this.inputs.latest) return `after ${this.inputs.latest}`;
    if (this.session.hasEnded) return "at the end of the run";
    const isAsking = this.session.machine.probe.status().state === "input";
    return isAsking ? "at the first prompt" : `after ${secondsInWords(this.session.seconds)}`;
  }

  private sentence(findings: readonly Finding[], when: string, untold?: number): string {
    const isObvious = when === "at the end of the run" && findings.some((it) => isSameFact(it, stateOf(this.session)));
    return sentenceOf(findings, isObvious ? "" : when, untold);
  }

  /** A line may have gone by before its wait began, so the line that is running now says nothing. */
  private findingOfWait(condition: Condition, verb: string): Finding {
    if (condition.kind !== "line") return findingOf(condition, this.session, this.observer);
    return { lead: `the program ${verb}`, item: `line ${condition.line}`, isPassing: true };
  }

  private note(finding: Finding): void {
    const { when, told } = this;
    const inputs = this.inputs.count;
    const latest = this.moments.at(-1);
    const moment =
      latest?.inputs === inputs && latest.when === when ? latest : { inputs, when, findings: [], untold: 0 };
    if (moment !== latest) this.moments.push(moment);
    if (this.moments.length > MOST_MOMENTS) {
      this.moments.shift();
      this.hasLeftOut = true;
    }
    if (told?.inputs === inputs && told.findings.some((it) => isSameFact(it, finding))) return;
    if (moment.findings.push(finding) > MOST_FINDINGS) {
      moment.findings.shift();
      moment.untold++;
    }
  }
}
