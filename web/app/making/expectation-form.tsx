import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import type { Expectation } from "../../../src/making/expectation.ts";
import { type Phrase, phraseNear, phrasesOf } from "../../../src/making/pointing.ts";
import type { Moment } from "../../../src/session/recorder/moment.ts";
import {
  ColourFields,
  expectationOfColour,
  expectationOfVariable,
  type Of,
  TextFields,
  VariableFields,
  variableNamesOf,
} from "./expectation-fields.tsx";
import { Still } from "./still.tsx";

const KINDS = { text: "Text", variable: "A variable", colour: "A colour" } as const;

interface ExpectationFormProps {
  moment: Moment;
  isBusy: boolean;
  onSubmit(expectation: Expectation): void;
}

export function ExpectationForm({ moment, isBusy, onSubmit }: ExpectationFormProps): JSX.Element {
  const phrases = useMemo(() => phrasesOf(moment), [moment]);
  const { width, height } = moment.picture;
  const [kind, setKind] = useState<Expectation["kind"]>(phrases.length > 0 ? "text" : "colour");
  const [pointed, setPointed] = useState<Phrase>();
  const [text, setText] = useState<Of<"text">>({ kind: "text", text: "", isDenied: false });
  const [variable, setVariable] = useState(() => expectationOfVariable(moment, variableNamesOf(moment)[0] ?? ""));
  const [colour, setColour] = useState(() => expectationOfColour(moment, width >> 1, height >> 1));
  const pointAtText = (phrase?: Phrase): void => {
    setKind("text");
    setPointed(phrase);
    setText({ ...text, text: phrase?.text ?? text.text, row: phrase?.row });
  };
  const point = (x: number, y: number): void => {
    const phrase = phraseNear(phrases, x, y);
    if (kind === "colour") setColour({ ...expectationOfColour(moment, x, y), isDenied: colour.isDenied });
    else if (phrase) pointAtText(phrase);
  };
  const marks = { text: pointed?.box, variable: undefined, colour: { x: colour.x, y: colour.y, width: 1, height: 1 } };
  const submit = (event: Event): void => {
    event.preventDefault();
    if (!isBusy) onSubmit({ text, variable, colour }[kind]);
  };
  return (
    <form class="making-form expectation" onSubmit={submit}>
      <fieldset class="row">
        <legend class="unseen">What to look at</legend>
        {(Object.keys(KINDS) as (keyof typeof KINDS)[]).map((name) => (
          <label key={name} class="button">
            <input type="radio" name="kind" checked={name === kind} onChange={() => setKind(name)} /> {KINDS[name]}
          </label>
        ))}
      </fieldset>
      <Still moment={moment} marked={marks[kind]} onPoint={point} />
      <div class="fields">
        {kind === "text" && (
          <TextFields
            moment={moment}
            value={text}
            set={setText}
            phrases={phrases}
            pointed={pointed}
            point={pointAtText}
          />
        )}
        {kind === "variable" && <VariableFields moment={moment} value={variable} set={setVariable} />}
        {kind === "colour" && <ColourFields moment={moment} value={colour} set={setColour} />}
        <button type="submit" class="primary" aria-disabled={isBusy}>
          {isBusy ? "Replaying…" : "Give the verdict"}
        </button>
      </div>
    </form>
  );
}
