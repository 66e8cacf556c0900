import { CRTC_REGISTER } from "../../../chips/crtc-6845.ts";
import { FIRMWARE_COLOURS, rgbOf } from "../../../chips/gate-array/colours.ts";
import { BORDER_PEN } from "../../../chips/gate-array/gate-array.ts";
import type { HardwareRow, HardwareTable } from "../../machine.ts";
import { hexAddress } from "../addresses.ts";
import type { Board } from "../board.ts";

const PENS_BY_MODE = [16, 4, 2, 4];

/** By the firmware's number, as the CPC's manual calls them. */
const COLOUR_NAMES = [
  "black, blue, bright blue, red, magenta, mauve, bright red, purple, bright magenta",
  "green, cyan, sky blue, yellow, white, pastel blue, orange, pink, pastel magenta",
  "bright green, sea green, bright cyan, lime green, pastel green, pastel cyan, bright yellow, pastel yellow, bright white",
].flatMap((names) => names.split(", "));

/** With the value that the firmware gives each and never changes. */
const CRTC_ROWS: readonly [register: number, name: string, usual?: number][] = [
  [CRTC_REGISTER.horizontalTotal, "Horizontal total", 63],
  [CRTC_REGISTER.horizontalDisplayed, "Horizontal displayed", 40],
  [CRTC_REGISTER.horizontalSyncPosition, "Horizontal sync position", 46],
  [CRTC_REGISTER.syncWidths, "Sync widths", 0x8e],
  [CRTC_REGISTER.verticalTotal, "Vertical total", 38],
  [CRTC_REGISTER.verticalAdjust, "Vertical adjust", 0],
  [CRTC_REGISTER.verticalDisplayed, "Vertical displayed", 25],
  [CRTC_REGISTER.verticalSyncPosition, "Vertical sync position", 30],
  [CRTC_REGISTER.interlaceAndSkew, "Interlace and skew", 0],
  [CRTC_REGISTER.maximumRaster, "Maximum raster", 7],
  [CRTC_REGISTER.startAddressHigh, "Start address, high"],
  [CRTC_REGISTER.startAddressLow, "Start address, low"],
];

export function hardwareTables(board: Board, firmwareMode: number): HardwareTable[] {
  const { crtc, gateArray, memory } = board;
  const mode = gateArray.state.nextMode;
  const inkRow = (label: string, pen: number): HardwareRow => {
    const number = FIRMWARE_COLOURS[gateArray.inks[pen]];
    return { label, value: `${number} (${COLOUR_NAMES[number]})`, colour: rgbOf(gateArray.inks[pen]) };
  };
  const screenAddress = ((crtc.startAddress & 0x3000) << 2) | ((crtc.startAddress & 0x3ff) << 1);
  const banking = { label: "RAM configuration", value: `${memory.state.ramConfiguration}` };
  return [
    {
      title: "Screen",
      rows: [
        { label: "Displayed mode", value: `${mode}`, notable: mode !== firmwareMode },
        { label: "Firmware mode", value: `${firmwareMode}`, notable: mode !== firmwareMode },
        { label: "Screen address", value: hexAddress(screenAddress) },
        ...(board.model.ramKb > 64 ? [banking] : []),
      ],
    },
    {
      title: "Inks",
      rows: [
        ...Array.from({ length: PENS_BY_MODE[mode] }, (_, pen) => inkRow(`Ink ${pen}`, pen)),
        inkRow("Border", BORDER_PEN),
      ],
    },
    {
      title: "CRTC",
      rows: CRTC_ROWS.map(([register, name, usual]) => {
        const value = crtc.state.registers[register];
        return { label: `R${register} ${name}`, value: `${value}`, notable: value !== (usual ?? value) };
      }),
    },
  ];
}
