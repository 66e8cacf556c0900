import type { JSX } from "preact";
import type { MachineDefinition } from "../../../src/machines/definition.ts";
import { askUser } from "../question.tsx";
import { romsWithoutAsking } from "../roms.tsx";
import { charactersOf, type PickableCharacter } from "./characters.ts";
import { type Font, fontOf, type Shape } from "./rom-font.ts";

const COLUMNS = [0, 1, 2, 3, 4, 5, 6, 7];

function Glyph({ shape }: { shape: Shape }): JSX.Element {
  const dots = shape.flatMap((row, y) => COLUMNS.filter((x) => row & (0x80 >> x)).map((x) => `M${x} ${y}h1v1h-1z`));
  return (
    <svg class="glyph" viewBox="0 0 8 8" aria-hidden="true">
      <path d={dots.join("")} />
    </svg>
  );
}

interface CharacterButtonProps {
  character: PickableCharacter;
  font?: Font;
  pick(text: string): void;
}

function CharacterButton({ character, font, pick }: CharacterButtonProps): JSX.Element {
  const { text, code, description, group, written } = character;
  const shape = font?.(code);
  return (
    <button
      type="button"
      aria-label={text}
      title={`${description}: ${written ?? text}`}
      disabled={written === undefined}
      onClick={() => written && pick(written)}
    >
      {shape && <Glyph shape={shape} />}
      {(!shape || /control/i.test(group)) && text.replace(/^\{(.+)\}$/, "$1")}
    </button>
  );
}

/** Gives the text that writes the character picked. Without the machine's ROM, the buttons show that text. */
export async function pickCharacter(machine: MachineDefinition, notation: string): Promise<string | undefined> {
  const characters = charactersOf(machine, notation);
  const firmware = await romsWithoutAsking.firmwareFor(machine.firmware).catch(() => undefined);
  const font = firmware && fontOf(machine.family, firmware);
  return askUser<string>("Insert a character", (answer) => (
    <>
      {characters.some(({ written }) => written === undefined) && (
        <p class="aside">
          The {notation} notation has no way to write those that are greyed. The typein notation has them all.
        </p>
      )}
      {[...new Set(characters.map(({ group }) => group))].map((name) => (
        <section key={name}>
          <h3>{name}</h3>
          <div class="row palette">
            {characters
              .filter(({ group }) => group === name)
              .map((character) => (
                <CharacterButton key={character.text} character={character} font={font} pick={answer} />
              ))}
          </div>
        </section>
      ))}
    </>
  ));
}
