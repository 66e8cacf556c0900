import type { JSX } from "preact";

export function Swatch({ colour }: { colour: number }): JSX.Element {
  return <span class="swatch" style={{ background: `#${colour.toString(16).padStart(6, "0")}` }} />;
}
