/** A listing written inside the element, where HTML takes the `<B` of `IF A<B THEN` for the start of a tag. */

const ELEMENT = /<type-in\b(?:"[^"]*"|'[^']*'|[^>"'])*>([\s\S]*?)<\/type-in\s*>/gi;
const END_TAG = /<\/[^>]*>/g;
const USUAL_ATTRIBUTE = /^(class|style|id|lang|title|type|hidden|tabindex|translate|data-.*|aria-.*)$/;
/** A `<` that starts real markup: a break, a comment, an end tag, or a tag that is closed. */
const NOT_MARKUP = /<(?!br\s*\/?>|!--|\/[a-z]+>|([a-z]+)(?:\s+[\w-]+=(?:"[^"]*"|'[^']*'|\w+))*>[\s\S]*<\/\1>)/gi;

function parsed(markup: string): HTMLElement {
  return new DOMParser().parseFromString(`<body>${markup}`, "text/html").body;
}

/** Made of BASIC, beyond doubt. */
function isStray(element: Element): boolean {
  const isUsual = (name: string): boolean => USUAL_ATTRIBUTE.test(name) || name in element;
  return element instanceof HTMLUnknownElement || !element.getAttributeNames().every(isUsual);
}

/** The element's text as the page's source has it, if that can be fetched and holds just one such. */
async function textInSource(host: HTMLElement): Promise<string | undefined> {
  const response = await fetch(document.URL, { cache: "force-cache" }).catch(() => undefined);
  if (!response?.ok) return undefined;
  const source = new TextDecoder(document.characterSet).decode(await response.arrayBuffer());
  // A stray tag may have swallowed the element's end, and so the rest of the page.
  const own = host.innerHTML.replace(END_TAG, "");
  const matching = [...source.matchAll(ELEMENT)].filter(([whole]) => {
    const candidate = parsed(whole).firstElementChild;
    return candidate?.firstElementChild && own.startsWith(candidate.innerHTML.replace(END_TAG, ""));
  });
  const texts = new Set(matching.map(([, body]) => parsed(body.replace(NOT_MARKUP, "&lt;")).textContent ?? ""));
  return texts.size === 1 ? [...texts][0] : undefined;
}

export async function inlineListing(host: HTMLElement): Promise<string> {
  const tags = [...host.querySelectorAll("*")];
  // `PRINT "<Q>UIT"` makes a tag that looks like any other, but for being inside a string.
  const isCut = tags.some((tag) => isStray(tag) || /^[^"]*("[^"]*"[^"]*)*"[^"]*$/.test(lineBefore(tag)));
  const text = isCut || tags.some(({ localName }) => localName.length === 1) ? await textInSource(host) : undefined;
  if (text === undefined && isCut)
    throw new Error(
      'The page has taken a "<" in this listing for a tag. Put the listing in <script type="text/plain">, or write "&lt;".',
    );
  return text ?? host.textContent ?? "";
}

function lineBefore({ previousSibling, localName }: Element): string {
  // A highlighter's spans may well be inside a string.
  return localName === "span" ? "" : (previousSibling?.nodeValue?.split("\n").at(-1) ?? "");
}
