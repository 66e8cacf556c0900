/** The cable that runs from POKEY through every device: the data lines, and the line that announces a command. */
import type { SerialDevice } from "../../../chips/pokey/serial.ts";

export interface CableDevice extends SerialDevice {
  setCommandLine?(asserted: boolean, cycle: number): void;
}

export class SerialCable implements SerialDevice {
  readonly state = { commandAsserted: false };
  private readonly devices: CableDevice[];

  constructor(...devices: CableDevice[]) {
    this.devices = devices;
  }

  plug(device: CableDevice): void {
    this.devices.push(device);
  }

  setCommandLine(asserted: boolean, cycle: number): void {
    this.state.commandAsserted = asserted;
    for (const device of this.devices) device.setCommandLine?.(asserted, cycle);
  }

  /** Any device can pull the line low. */
  levelAt(cycle: number): number {
    let level = 1;
    for (const device of this.devices) level &= device.levelAt(cycle);
    return level;
  }

  nextFall(cycle: number): number {
    return Math.min(...this.devices.map((device) => device.nextFall(cycle)));
  }

  receive(byte: number, cycle: number, cyclesPerBit: number): void {
    for (const device of this.devices) device.receive(byte, cycle, cyclesPerBit);
  }
}
