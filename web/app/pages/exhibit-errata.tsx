import type { ComponentChildren, JSX } from "preact";
import type { Erratum } from "../../../src/exhibits/erratum.ts";

function printedLine({ line, occurrence = 1 }: Erratum, printed: readonly string[]): string | undefined {
  const number = `${line}`;
  const isThatLine = (text: string): boolean => text.startsWith(number) && !/\d/.test(text.charAt(number.length));
  return printed.map((text) => text.trimStart()).filter(isThatLine)[occurrence - 1];
}

/** The line as printed with the change marked in it, or the fragment alone when the article is not at hand. */
function markedUp(erratum: Erratum, line: string | undefined): ComponentChildren {
  if ("insert" in erratum) return <ins>{`${erratum.line} ${erratum.insert}`}</ins>;
  if ("delete" in erratum) return <del>{line ?? `${erratum.line} …`}</del>;
  if ("join" in erratum) return [<ins key="join">↰{erratum.join}</ins>, line ?? `${erratum.line} …`];
  const { replace, match } = erratum;
  const parts = line?.includes(replace) ? line.split(replace) : [`${erratum.line} … `, " …"];
  return parts.map((part, index) => {
    if (index === 0) return part;
    if (typeof match === "number" && index !== match && line) return replace + part;
    return [<del key="old">{replace}</del>, <ins key="new">{erratum.with}</ins>, part];
  });
}

export function ExhibitErrata({
  errata,
  printed,
}: {
  errata: readonly Erratum[];
  printed: readonly string[];
}): JSX.Element {
  return (
    <details>
      <summary>
        <h2>Errata ({errata.length})</h2>
      </summary>
      <p class="aside">
        The printed text is never changed. These are laid over it, and the author's own bugs stay unless you ask.
      </p>
      <ul class="errata">
        {errata.map((erratum) => (
          <li key={erratum}>
            <code>{markedUp(erratum, printedLine(erratum, printed))}</code>
            <p class="aside">
              <span class="badge">{erratum.kind}</span> {erratum.reason}
            </p>
          </li>
        ))}
      </ul>
    </details>
  );
}
