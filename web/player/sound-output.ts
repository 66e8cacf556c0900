/** `blocked`: the browser allows no sound until the user has done something. */
export type SoundState = "blocked" | "on" | "muted" | "unavailable";

const VOLUME = 0.5;
const GESTURES = ["pointerup", "keydown"] as const;

/** The page's end of the sound. It starts at the user's first gesture, which is as soon as a browser allows. */
export class SoundOutput {
  private readonly worklet: URL;
  private readonly connect: (port: MessagePort, sampleRate: number) => void;
  private readonly onChange: (state: SoundState) => void;
  private readonly listening = new AbortController();
  private context?: AudioContext;
  private gain?: GainNode;
  private isMuted = false;
  /** AudioWorklet exists only on HTTPS and on the local machine. */
  private isAvailable = "AudioWorkletNode" in globalThis;

  constructor(
    base: URL,
    connect: (port: MessagePort, sampleRate: number) => void,
    onChange: (state: SoundState) => void,
  ) {
    this.worklet = new URL("player/sound.js", base);
    this.connect = connect;
    this.onChange = onChange;
    const { signal } = this.listening;
    for (const gesture of GESTURES) addEventListener(gesture, () => this.wake(), { capture: true, signal });
    if (navigator.userActivation?.hasBeenActive) this.wake();
  }

  get state(): SoundState {
    if (!this.isAvailable) return "unavailable";
    if (this.isMuted) return "muted";
    return this.context?.state === "running" && this.gain ? "on" : "blocked";
  }

  setMuted(isMuted: boolean): void {
    this.isMuted = isMuted;
    if (this.gain) this.gain.gain.value = isMuted ? 0 : VOLUME;
    this.onChange(this.state);
  }

  close(): void {
    this.listening.abort();
    void this.context?.close();
  }

  private wake(): void {
    if (!this.isAvailable) return;
    if (!this.context) {
      this.context = new AudioContext();
      this.context.addEventListener("statechange", () => this.onChange(this.state));
      this.wire(this.context).catch(() => {
        this.isAvailable = false;
        this.onChange(this.state);
      });
    }
    if (this.context.state !== "running") this.context.resume().catch(() => {});
  }

  private async wire(context: AudioContext): Promise<void> {
    await context.audioWorklet.addModule(this.worklet);
    const node = new AudioWorkletNode(context, "machine-sound", { numberOfInputs: 0, outputChannelCount: [1] });
    const { port1, port2 } = new MessageChannel();
    node.port.postMessage(port1, [port1]);
    this.connect(port2, context.sampleRate);
    this.gain = new GainNode(context);
    node.connect(this.gain).connect(context.destination);
    this.setMuted(this.isMuted);
  }
}
