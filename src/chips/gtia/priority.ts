/** GTIA's priority logic, by the equations in the Altirra Hardware Reference Manual. */
import { GTIA, PRIOR } from "./registers.ts";
import { SIGNAL } from "./signal.ts";

/**
 * The colour of a clock. `objects` has the players in its low four bits and the missiles above them. Where PRIOR
 * selects several registers their colours are ORed, and where it selects none the result is black. In GTIA's own
 * modes `tint` is the pixel, which is ORed into the background and the fifth player.
 */
export function resolveColour(registers: Uint8Array, playfield: number, objects: number, tint: number): number {
  const prior = registers[GTIA.prior];
  const missiles = objects >> 4;
  const fifthPlayer = (prior & PRIOR.fifthPlayer) !== 0;
  let players = (objects & 15) | (fifthPlayer ? 0 : missiles);
  let fields = playfield | (fifthPlayer && missiles !== 0 ? SIGNAL.pf3 : 0);
  if (players === 0 && fields === 0) return registers[GTIA.colbk] | tint;

  const p01 = players & 3;
  const p23 = players & 12;
  const pf01 = fields & 3;
  const pf23 = fields & 12;
  if ((pf01 && prior & 12) || (pf23 && prior & 4)) players &= ~3;
  if (p01 || (pf23 && prior & 6) || (pf01 && !(prior & 1))) players &= ~12;
  if (!(prior & PRIOR.multicolour)) players &= ~((players & 5) << 1);
  if ((p23 && prior & 9) || (p01 && !(prior & 4))) fields &= ~12;
  if ((p23 && prior & 1) || (p01 && prior & 3)) fields &= ~3;
  if (fields & SIGNAL.pf3) fields = SIGNAL.pf3;

  let colour = fields === SIGNAL.pf3 ? tint : 0;
  for (let selected = players | (fields << 4), at = GTIA.colpm0; selected !== 0; selected >>= 1, at++) {
    if (selected & 1) colour |= registers[at];
  }
  return colour;
}
