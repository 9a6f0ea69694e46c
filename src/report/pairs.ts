import { type Shot, shotKey } from '../catalog/audit/previews.js';
import type { EvidencePair, PlacedAsset, Preview } from '../model/audit.js';
import { type Content, type Html, html } from './html.js';
import { table } from './table.js';

/** Draws pictures by reference, so that a page holds each only once however often it shows. */
export class Gallery {
  readonly #numbers = new Map<string, number>();

  constructor(private readonly previews: ReadonlyMap<string, Preview>) {}

  has(shot: Shot): boolean {
    return this.previews.has(shotKey(shot));
  }

  /** A frame shaped like the asset's picture, in which `content` is drawn on a square from 0 to 1. */
  frame(shot: Shot, description: string, content: Content): Html {
    const { width, height } = this.previews.get(shotKey(shot))!;
    return html`<svg viewBox="0 0 ${width} ${height}" role="img" aria-label="${description}"><svg width="${width}" height="${height}" viewBox="0 0 1 1" preserveAspectRatio="none">${content}</svg></svg>`;
  }

  /** The asset's picture on a square from 0 to 1. */
  picture(shot: Shot): Html {
    const { url } = this.previews.get(shotKey(shot))!;
    if (!this.#numbers.has(url)) this.#numbers.set(url, this.#numbers.size);
    return html`<use href="#picture${this.#numbers.get(url)}"/>`;
  }

  /** Goes in the page once, after all that is drawn. */
  definitions(): Html {
    const images = Array.from(
      this.#numbers,
      ([url, number]) =>
        html`<image id="picture${number}" width="1" height="1" preserveAspectRatio="none" href="${url}"/>`,
    );
    return html`<svg width="0" height="0" aria-hidden="true"><defs>${images}</defs></svg>`;
  }
}

/** A pair's two assets. Videos are shown in the middle of the part that they share. */
export function shotsOf({ a, b, edge }: EvidencePair): [PlacedAsset & Shot, PlacedAsset & Shot] {
  const time = edge?.alignment?.time;
  if (!time) return [a, b];
  return [
    { ...a, seconds: time.aStartSeconds + time.durationSeconds / 2 },
    { ...b, seconds: time.bStartSeconds + time.durationSeconds / 2 },
  ];
}

function statusOf({ edge, review }: EvidencePair): string {
  if (!edge) return '';
  const verdict = review
    ? `${review.verdict}ed by ${review.reviewer} on ${review.at.slice(0, 10)}${review.reason ? `: ${review.reason}` : ''}`
    : edge.status.toLowerCase();
  return `${edge.kind.toLowerCase()}, score ${edge.score.toFixed(2)}, ${verdict} · ${edge.id}`;
}

const UNMOVED = [1, 0, 0, 0, 1, 0];
/** A smaller shift, as a share of the picture, would not show at this size. */
const LEAST_VISIBLE_SHIFT = 0.03;

function named({ id, partition }: PlacedAsset): Html {
  return html`<b>${partition ?? 'no partition'}</b> <span class="id">${id}</span>`;
}

/** Two pictures side by side. Where they are framed differently, the first is also drawn as it lies on the second. */
function pairFigure(pair: EvidencePair, gallery: Gallery): Html {
  const { relation, edge } = pair;
  const [a, b] = shotsOf(pair);
  const matrix = edge?.alignment?.matrix ?? UNMOVED;
  const isMoved = matrix.some((term, i) => Math.abs(term - UNMOVED[i]!) > LEAST_VISIBLE_SHIFT);
  const transform = `matrix(${[0, 3, 1, 4, 2, 5].map((i) => matrix[i]!.toFixed(4)).join(' ')})`;
  const outline = isMoved && html`<rect class="outline" width="1" height="1" transform="${transform}"/>`;
  const side = (shape: Shot, caption: string, content: Content): Html =>
    html`<div>${gallery.frame(shape, caption, content)}<p>${caption}</p></div>`;
  const sides = [
    side(a, a.partition ?? 'no partition', gallery.picture(a)),
    side(b, b.partition ?? 'no partition', [gallery.picture(b), outline]),
    isMoved && side(b, 'first aligned to second', html`<g transform="${transform}">${gallery.picture(a)}</g>`),
  ];
  return html`<figure class="pair"><div class="sides">${sides}</div>
<figcaption>${relation}${edge && html`<br><span class="aside">${statusOf(pair)}</span>`}
<p class="id">${a.id}</p><p class="id">${b.id}</p></figcaption></figure>`;
}

/** Pairs as pictures where both have one, and the rest as a table. */
export function pairList(pairs: readonly EvidencePair[], gallery: Gallery): Html {
  const isShown = (pair: EvidencePair): boolean => shotsOf(pair).every((shot) => gallery.has(shot));
  const figures = pairs.filter(isShown).map((pair) => pairFigure(pair, gallery));
  const rows = pairs
    .filter((pair) => !isShown(pair))
    .map((pair) => [named(pair.a), named(pair.b), html`${pair.relation} <span class="aside">${statusOf(pair)}</span>`]);
  return html`${figures.length > 0 && html`<div class="pairs">${figures}</div>`}${rows.length > 0 && table(['asset', 'and', 'relation'], rows)}`;
}
