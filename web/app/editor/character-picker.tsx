import type { JSX } from "preact";
import type { Dialect } from "../../../tokenizers/dialect.ts";
import { askUser } from "../question.tsx";

function CharacterGroups({ dialect, pick }: { dialect: Dialect; pick(text: string): void }): JSX.Element {
  const characters = dialect.specialCharacters;
  return (
    <>
      {[...new Set(characters.map(({ group }) => group))].map((name) => (
        <section key={name}>
          <h3>{name}</h3>
          <div class="row palette">
            {characters
              .filter(({ group }) => group === name)
              .map(({ text, code, description }) => (
                <button key={text} type="button" title={`${description} (code ${code})`} onClick={() => pick(text)}>
                  {text}
                </button>
              ))}
          </div>
        </section>
      ))}
    </>
  );
}

/** Gives the text that writes the character picked. */
export function pickCharacter(dialect: Dialect): Promise<string | undefined> {
  return askUser<string>("Insert a character", (answer) => <CharacterGroups dialect={dialect} pick={answer} />);
}
