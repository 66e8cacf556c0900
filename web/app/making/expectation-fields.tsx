/** The three ways of saying what should be so. Each starts from what is so, for the user to make it the article's. */

import type { JSX } from "preact";
import { colourAt, type Expectation, valueAt } from "../../../src/making/expectation.ts";
import { coloursByName, type Phrase } from "../../../src/making/pointing.ts";
import type { Moment } from "../../../src/session/recorder/moment.ts";
import type { Comparison } from "../../../src/session/script/steps.ts";
import { nameOfColour } from "../../../src/verify/colour-names.ts";
import { Swatch } from "../swatch.tsx";

const PREVIEW_LENGTH = 24;
const COMPARISONS: Readonly<Record<Comparison, string>> = {
  "=": "should be",
  "<>": "should not be",
  "<": "should be less than",
  "<=": "should be at most",
  ">": "should be more than",
  ">=": "should be at least",
};

export type Of<Kind extends Expectation["kind"]> = Expectation & { kind: Kind };

interface FieldsProps<Kind extends Expectation["kind"]> {
  moment: Moment;
  value: Of<Kind>;
  set(value: Of<Kind>): void;
}

function Denial({ verb, isDenied, set }: { verb: string; isDenied: boolean; set(is: boolean): void }): JSX.Element {
  return (
    <select aria-label="Should or should not" onChange={(event) => set(event.currentTarget.selectedIndex === 1)}>
      <option selected={!isDenied}>should {verb}</option>
      <option selected={isDenied}>should not {verb}</option>
    </select>
  );
}

interface TextFieldsProps extends FieldsProps<"text"> {
  phrases: readonly Phrase[];
  pointed?: Phrase;
  point(phrase?: Phrase): void;
}

export function TextFields({ value, set, phrases, pointed, point }: TextFieldsProps): JSX.Element {
  return (
    <>
      <label>
        Point at some text, or choose it
        <select onChange={(event) => point(phrases[event.currentTarget.selectedIndex - 1])}>
          <option selected={!pointed}>{phrases.length > 0 ? "None" : "The screen shows no text"}</option>
          {phrases.map((phrase, index) => (
            <option key={index} selected={phrase === pointed}>
              Row {phrase.row}: {phrase.text}
            </option>
          ))}
        </select>
      </label>
      <div class="row">
        <select
          aria-label="Where"
          onChange={(event) => set({ ...value, row: event.currentTarget.selectedIndex > 0 ? pointed?.row : undefined })}
        >
          <option selected={value.row === undefined}>The screen</option>
          {pointed && <option selected={value.row !== undefined}>Row {pointed.row}</option>}
        </select>
        <Denial verb="show" isDenied={value.isDenied} set={(isDenied) => set({ ...value, isDenied })} />
      </div>
      <label>
        The text, as the article has it
        <input
          class="typed"
          required
          autocomplete="off"
          autocapitalize="off"
          spellcheck={false}
          value={value.text}
          onInput={(event) => set({ ...value, text: event.currentTarget.value })}
        />
      </label>
    </>
  );
}

function sizesOf(value: unknown): number[] {
  return Array.isArray(value) ? [value.length, ...sizesOf(value[0])] : [];
}

/** As the variable is. Without subscripts, an array's first element is taken. */
export function expectationOfVariable(moment: Moment, name: string, given?: number[]): Of<"variable"> {
  const subscripts = given ?? sizesOf(moment.variables[name]).map(() => moment.firstSubscript);
  return { kind: "variable", name, subscripts, comparison: "=", value: `${valueAt(moment, name, subscripts) ?? ""}` };
}

export function variableNamesOf({ variables }: Moment): string[] {
  return Object.keys(variables).sort((left, right) => left.localeCompare(right));
}

export function VariableFields({ moment, value, set }: FieldsProps<"variable">): JSX.Element {
  const { name, subscripts, comparison } = value;
  const names = variableNamesOf(moment);
  if (names.length === 0) return <p class="aside">The program has no variables at this moment.</p>;
  const preview = (variable: string, at: readonly number[] = []): string => {
    const found = valueAt(moment, variable, at);
    if (typeof found !== "string") return found === undefined ? "" : ` = ${found}`;
    return ` = "${found.slice(0, PREVIEW_LENGTH)}${found.length > PREVIEW_LENGTH ? "…" : ""}"`;
  };
  const setSubscript = (index: number, subscript: number): void => {
    if (Number.isInteger(subscript))
      set({ ...expectationOfVariable(moment, name, subscripts.with(index, subscript)), comparison });
  };
  return (
    <>
      <label>
        Variable
        <select value={name} onChange={(event) => set(expectationOfVariable(moment, event.currentTarget.value))}>
          {names.map((variable) => (
            <option key={variable} value={variable}>
              {variable + preview(variable)}
            </option>
          ))}
        </select>
      </label>
      <div class="row">
        {sizesOf(moment.variables[name]).map((size, index) => (
          <input
            key={`${name} ${index}`}
            type="number"
            required
            aria-label={`Subscript ${index + 1}`}
            min={moment.firstSubscript}
            max={moment.firstSubscript + size - 1}
            defaultValue={subscripts[index]}
            onInput={(event) => setSubscript(index, event.currentTarget.valueAsNumber)}
          />
        ))}
        {subscripts.length > 0 && <code>{name.replace("()", `(${subscripts})`) + preview(name, subscripts)}</code>}
        <select
          aria-label="Comparison"
          value={comparison}
          onChange={(event) => set({ ...value, comparison: event.currentTarget.value as Comparison })}
        >
          {Object.entries(COMPARISONS).map(([sign, words]) => (
            <option key={sign} value={sign}>
              {words}
            </option>
          ))}
        </select>
      </div>
      <label>
        The value, as the article has it
        <input
          class="typed"
          autocomplete="off"
          autocapitalize="off"
          spellcheck={false}
          value={value.value}
          onInput={(event) => set({ ...value, value: event.currentTarget.value })}
        />
      </label>
    </>
  );
}

export function expectationOfColour(moment: Moment, x: number, y: number): Of<"colour"> {
  return { kind: "colour", x, y, colour: colourAt(moment, x, y), isDenied: false };
}

export function ColourFields({ moment, value, set }: FieldsProps<"colour">): JSX.Element {
  const { x, y, colour, isDenied } = value;
  const seen = colourAt(moment, x, y);
  const colours = coloursByName(moment, seen);
  const slider = (label: string, place: number, size: number, move: (to: number) => Of<"colour">): JSX.Element => (
    <label>
      {label}
      <input
        type="range"
        max={size - 1}
        value={place}
        aria-valuetext={`${place}, ${nameOfColour(seen)}`}
        onInput={(event) => set({ ...move(event.currentTarget.valueAsNumber), isDenied })}
      />
    </label>
  );
  return (
    <>
      <p>
        Point at a colour, or move the mark. It is on <Swatch colour={seen} />
        {nameOfColour(seen)}.
      </p>
      {slider("Across", x, moment.picture.width, (to) => expectationOfColour(moment, to, y))}
      {slider("Down", y, moment.picture.height, (to) => expectationOfColour(moment, x, to))}
      <div class="row">
        It
        <Denial verb="be" isDenied={isDenied} set={(is) => set({ ...value, isDenied: is })} />
        <select
          aria-label="The colour, as the article has it"
          value={nameOfColour(colour)}
          onChange={(event) => set({ ...value, colour: colours.get(event.currentTarget.value) ?? seen })}
        >
          {[...colours.keys()].sort().map((name) => (
            <option key={name} value={name}>
              {name}
            </option>
          ))}
        </select>
      </div>
    </>
  );
}
