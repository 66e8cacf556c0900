/** Markup made by `html`, as against text. */
class Markup {
  readonly source: string;

  constructor(source: string) {
    this.source = source;
  }
}

export type { Markup };
export type Content = Markup | string | number | false | null | undefined | readonly Content[];

function render(content: Content): string {
  if (content instanceof Markup) return content.source;
  if (Array.isArray(content)) return content.map(render).join("");
  if (content === false || content === null || content === undefined) return "";
  return String(content).replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

/** A template in which every value stays text, unless it came from `html` itself. */
export function html(parts: TemplateStringsArray, ...values: Content[]): Markup {
  return new Markup(parts.map((part, index) => part + render(values[index])).join(""));
}
