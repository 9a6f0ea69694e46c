/** Markup that is safe to place in a page. */
export class Html {
  constructor(readonly markup: string) {}
}

export type Content = Html | string | number | false | undefined | readonly Content[];

function markupOf(content: Content): string {
  if (content instanceof Html) return content.markup;
  if (content === false || content === undefined) return '';
  if (typeof content === 'object') return content.map(markupOf).join('');
  return String(content).replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

/** A template in which every value stays text, unless it is itself `Html`. */
export function html(parts: TemplateStringsArray, ...values: Content[]): Html {
  return new Html(parts.map((part, i) => part + markupOf(values[i])).join(''));
}
