import { isDeepStrictEqual } from 'node:util';
import type { Asset } from '../../model/asset.js';
import { COLLECTION } from '../../model/collection.js';
import { asStored, type DocumentType } from '../../model/document.js';
import type { Entity, NodeRef } from '../../model/entity.js';
import { LABEL_GUIDE, type LabelGuide } from '../../model/label-guide.js';
import { REVIEW } from '../../model/review.js';
import { SPLIT, type Split, splitId } from '../../model/split.js';
import type { Overwrites } from '../../stores/graph-store.js';
import type { View } from '../core/view.js';
import { mentionTest, NO_NAME, withoutMentions } from './mentions.js';

export interface Erased {
  versions: readonly Asset[];
  entities: readonly Entity[];
  aliasOf(ref: NodeRef): string;
}

/** The versions of documents that `change` makes a difference to. */
async function rewrite<Body>(
  { graph, at }: View,
  type: DocumentType<Body>,
  nameOf: (body: Body) => string,
  change: (body: Body) => Body,
): Promise<Overwrites['documents']> {
  const names = (await graph.listDocuments(at, type)).map(nameOf);
  const histories = await graph.getDocumentHistories(at, type, names);
  return histories.flatMap((versions, i) =>
    versions.flatMap(({ value, added }) => {
      const changed = asStored(change(value));
      return isDeepStrictEqual(changed, value) ? [] : [{ type, name: names[i]!, added, value: changed }];
    }),
  );
}

const byName = ({ name }: { name: string }): string => name;

/** Every version of a collection, review, label guide or split header that names what is erased, without the name. */
export async function documentsWithout(view: View, erased: Erased): Promise<Overwrites['documents']> {
  const { versions, entities, aliasOf } = erased;
  const listed = versions.flatMap(({ id, path, listings = {} }) => [
    { id, path },
    ...Object.values(listings).map((facts) => ({ id, path: facts.path })),
  ]);
  const mentions = mentionTest(
    listed,
    entities.map(({ key }) => key),
  );
  const edges = await view.graph.getEdgesOf(view.at, [...new Set(versions.map(({ no }) => no))]);
  const edgeIds = new Set(edges.map(({ id }) => id));
  const ids = new Set(versions.map(({ id }) => id));

  const guideWithout = (guide: LabelGuide): LabelGuide => {
    const text = (words: string): string => (mentions(words) ? NO_NAME : words);
    const asset = (key: string): string => (ids.has(key) ? aliasOf({ kind: 'asset', key }) : key);
    return {
      ...guide,
      classes: guide.classes.map((each) => ({ ...each, anchors: each.anchors.map(asset) })),
      disagreements: guide.disagreements.map((each) =>
        each.asset !== undefined && ids.has(each.asset)
          ? { asset: asset(each.asset), case: NO_NAME, resolution: NO_NAME }
          : { ...each, case: text(each.case), resolution: text(each.resolution) },
      ),
    };
  };
  const splitWithout = (split: Split): Split => {
    const domain = split.settings?.domain;
    if (!split.settings || !domain) return split;
    const keys = new Set(entities.filter(({ kind }) => kind === domain.field).map(({ key }) => key));
    const value = (key: string): string => (keys.has(key) ? aliasOf({ kind: domain.field, key }) : key);
    return {
      ...split,
      settings: {
        ...split.settings,
        domain: { ...domain, test: domain.test?.map(value), val: domain.val?.map(value) },
      },
      partitions: split.partitions.map((each) => ({ ...each, domain: each.domain && value(each.domain) })),
    };
  };
  const rewritten = await Promise.all([
    rewrite(view, COLLECTION, byName, (collection) => withoutMentions(collection, mentions)),
    rewrite(view, LABEL_GUIDE, byName, guideWithout),
    rewrite(view, SPLIT, byName, splitWithout),
    rewrite(
      view,
      REVIEW,
      ({ subject }) => subject,
      (review) =>
        edgeIds.has(review.subject) || mentions(review.reason ?? '') ? { ...review, reason: undefined } : review,
    ),
  ]);
  return rewritten.flat();
}

/** Every stored version of these frozen splits, marked as redacted. */
export function redactedHeaders(view: View, splitIds: readonly string[]): Promise<Overwrites['documents']> {
  return rewrite(view, SPLIT, byName, (split) =>
    split.frozen && splitIds.includes(splitId(split)) ? { ...split, redacted: true as const } : split,
  );
}
