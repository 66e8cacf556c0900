import { SampleQueue } from "./sample-queue.ts";

declare const sampleRate: number;
declare function registerProcessor(name: string, processor: unknown): void;
declare class AudioWorkletProcessor {
  readonly port: MessagePort;
}

/** Its first message is the port on which the worker sends samples. */
class MachineSound extends AudioWorkletProcessor {
  private readonly queue = new SampleQueue(sampleRate);

  constructor() {
    super();
    this.port.onmessage = ({ data: samples }: MessageEvent<MessagePort>) => {
      samples.onmessage = ({ data }: MessageEvent<Float32Array>) => this.queue.push(data);
    };
  }

  process(_inputs: Float32Array[][], [[output]]: Float32Array[][]): boolean {
    this.queue.fill(output);
    return true;
  }
}

registerProcessor("machine-sound", MachineSound);
