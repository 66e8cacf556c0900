import type { JSX } from "preact";
import { Swatch } from "../swatch.tsx";
import { useInternals } from "./use-polled.ts";

export function HardwarePanel(): JSX.Element {
  return (
    <div class="readouts">
      {useInternals()?.hardware.map(({ title, rows }) => (
        <table key={title} class="readout">
          <caption>{title}</caption>
          <tbody>
            {rows.map(({ label, value, colour, notable }, position) => (
              <tr key={position} class={notable ? "notable" : undefined}>
                <th scope="row">{label}</th>
                <td>
                  {colour !== undefined && <Swatch colour={colour} />}
                  {value}
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      ))}
    </div>
  );
}
