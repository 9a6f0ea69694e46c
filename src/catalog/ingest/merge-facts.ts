import { type AssetFacts, epochMs, hasFile, type Labelling } from '../../model/asset.js';
import { groupBy } from '../../model/batches.js';
import { isSamePath } from '../../model/file-names.js';
import { compareText, sortedDistinct } from '../../model/order.js';

/** Whether two statements about one ID describe different files. Equal bytes under two names are one file. */
export function areDifferentFiles(a: AssetFacts, b: AssetFacts): boolean {
  if (a.sha256 !== undefined && b.sha256 !== undefined) return a.sha256 !== b.sha256;
  if (a.path === undefined || b.path === undefined) return false;
  return !isSamePath(a.path, b.path);
}

/** Puts first the statement whose file stands for the asset: one that is on disk, else one with a path. */
export function compareByFile(a: AssetFacts, b: AssetFacts): number {
  const rank = (facts: AssetFacts): number => (hasFile(facts) ? 0 : facts.path === undefined ? 2 : 1);
  return rank(a) - rank(b) || compareText(a.path ?? '', b.path ?? '') || compareText(a.type, b.type);
}

/**
 * Merges what several rows or collections say about one asset, whatever their order, and loses none of it: labels are
 * united, and texts that disagree are all kept, as "no; yes", which no filter for "yes" lets through.
 */
export function mergeFacts(statements: readonly AssetFacts[]): AssetFacts {
  const [main] = statements.toSorted(compareByFile) as [AssetFacts];
  const all = <Field extends keyof AssetFacts>(field: Field): NonNullable<AssetFacts[Field]>[] =>
    statements.flatMap((facts) => (facts[field] === undefined ? [] : [facts[field]!]));
  const byTime = (a: string, b: string): number => epochMs(a) - epochMs(b) || compareText(a, b);

  const merged: AssetFacts = {
    ...Object.assign({}, ...statements),
    type: main.type,
    path: main.path,
    bytes: main.bytes,
    contentHash: sortedDistinct(all('contentHash'))[0],
    labels: unlessEmpty(sortedDistinct(all('labels').flat())),
    labelCounts: mergeRecords(all('labelCounts'), (counts) => Math.max(...counts)),
    labellings: mergeLabellings(statements),
    annotationHash: main.annotationHash ?? sortedDistinct(all('annotationHash'))[0],
    unlisted: all('annotationHash').length === 0 ? main.unlisted : undefined,
    capturedAt: all('capturedAt').sort(byTime)[0],
    labelledAt: all('labelledAt').sort(byTime).at(-1),
    annotator: joinTexts(all('annotator')),
    license: joinTexts(all('license')),
    consent: joinTexts(all('consent')),
    attributes: mergeRecords(all('attributes'), (values) => joinTexts(values) ?? ''),
  };
  return Object.fromEntries(Object.entries(merged).filter(([, value]) => value !== undefined)) as unknown as AssetFacts;
}

function unlessEmpty<Item>(items: Item[]): Item[] | undefined {
  return items.length > 0 ? items : undefined;
}

function joinTexts(texts: readonly string[]): string | undefined {
  return unlessEmpty(sortedDistinct(texts))?.join('; ');
}

function mergeRecords<Value>(
  records: readonly Record<string, Value>[],
  merge: (values: Value[]) => Value,
): Record<string, Value> | undefined {
  if (records.length === 0) return undefined;
  const byName = [...groupBy(records.flatMap(Object.entries<Value>), ([name]) => name)];
  byName.sort(([a], [b]) => compareText(a, b));
  return Object.fromEntries(byName.map(([name, entries]) => [name, merge(entries.map(([, value]) => value))]));
}

function mergeLabellings(statements: readonly AssetFacts[]): Labelling[] | undefined {
  const given = statements.flatMap(
    ({ labellings, annotator, labels }) => labellings ?? (annotator && labels ? [{ annotator, labels }] : []),
  );
  const merged = [...groupBy(given, ({ annotator }) => annotator)]
    .sort(([a], [b]) => compareText(a, b))
    .map(([annotator, own]) => ({ annotator, labels: sortedDistinct(own.flatMap(({ labels }) => labels)) }));
  return merged.length > 1 ? merged : undefined;
}
