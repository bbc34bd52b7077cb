/** Text that is known to be HTML. Anything else that goes into a template is escaped. */
export class Markup {
  constructor(readonly source: string) {}
}

export type Content = Markup | string | number | false | undefined | readonly Content[];

function render(content: Content): string {
  if (content instanceof Markup) return content.source;
  if (typeof content === "object") return content.map(render).join("");
  if (content === false || content === undefined) return "";
  return String(content).replace(/[&<>"'\r]/g, (char) => `&#${char.charCodeAt(0)};`);
}

export const html = (parts: TemplateStringsArray, ...contents: Content[]): Markup =>
  new Markup(parts.map((part, index) => part + render(contents[index])).join(""));

/** For a `<script type="application/json">`, which no `<` may end. */
export const jsonBlock = (value: unknown): Markup => new Markup(JSON.stringify(value).replaceAll("<", "\\u003c"));
