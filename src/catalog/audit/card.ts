import { isStated } from '../../auditing/fields.js';
import type { Asset } from '../../model/asset.js';
import type { Card, Tally } from '../../model/card.js';
import { increment } from '../../model/counting.js';
import { compareText } from '../../model/order.js';
import type { Catalog } from '../core/catalog.js';
import { type AuditOptions, examineSplit } from './audit.js';

export interface CardOptions extends AuditOptions {
  /** What the dataset is for, in a sentence. By default it is told from the kind of labels. */
  task?: string;
}

/** Audits a split and gathers what its dataset card states. */
export async function datasetCard(catalog: Catalog, splitName: string, options: CardOptions = {}): Promise<Card> {
  const { audit, boundary, subject } = await examineSplit(catalog, splitName, options);
  const { split, guides, reviews } = subject;
  const assets = Array.from(boundary.placed, (no) => boundary.asset(no));
  const stated = (value: string | undefined): string => (isStated(value) ? value : 'unknown');
  const ownReviews = boundary.snapshot.edges
    .filter(({ a, b, reviewed }) => reviewed && (boundary.own.has(a) || boundary.own.has(b)))
    .flatMap(({ id }) => reviews.get(id) ?? []);
  const sceneReviews = [...reviews.values()].filter(
    (each) => each.subject.startsWith('scene:') && each.verdict !== 'undo',
  );
  const frozenGuide = split.frozen?.labelGuide;
  const versions = guides.length === 1 ? guides[0]! : [];
  const training = boundary.partitions[0] === 'train' ? audit.labels.filter((label) => label.assets[0]! > 0) : [];
  const trained = training.reduce((sum, label) => sum + label.assets[0]!, 0);
  return {
    audit,
    task: options.task ?? taskOf(assets, audit.labels.length),
    settings: split.settings,
    exclusions: split.exclusions ?? [],
    frozen: split.frozen,
    labelGuide: versions.findLast(({ value }) => !frozenGuide || value.version === frozenGuide.version)?.value,
    reviews: tally([...ownReviews, ...sceneReviews].map(({ verdict }) => verdict)),
    augmented: boundary.members.map((members) => members.filter((no) => boundary.asset(no).augmented).length),
    classWeights: training.map(({ label, assets: [count] }) => ({
      label,
      weight: trained / (training.length * count!),
    })),
    licenses: tally(assets.map(({ license }) => stated(license))),
    consents: tally(assets.map(({ consent }) => stated(consent))),
  };
}

function taskOf(assets: readonly Asset[], classes: number): string {
  if (classes === 0) return 'Not stated; the assets have no labels.';
  if (assets.some(({ labelCounts }) => labelCounts)) return 'Object detection or segmentation, going by the labels.';
  const isMultiLabel = assets.some(({ labels = [] }) => labels.length > 1);
  return `${isMultiLabel ? 'Multi-label classification' : 'Classification'}, going by the labels.`;
}

function tally(values: readonly string[]): Tally[] {
  const counts = new Map<string, number>();
  for (const value of values) increment(counts, value);
  return Array.from(counts, ([value, count]) => ({ value, count })).sort(
    (a, b) => b.count - a.count || compareText(a.value, b.value),
  );
}
