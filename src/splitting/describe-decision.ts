import type { Asset } from '../model/asset.js';
import { type GraphNode, nodeId } from '../model/entity.js';
import { countOf, listOf } from '../model/phrases.js';
import { formatShare } from '../model/share.js';
import { EXCLUSIONS, type Exclusion, type Placement, type Rule, type Split, splitId } from '../model/split.js';
import { hashKeyOf, hashValue, stretchAt } from './strategies/hash.js';

/** A placement with what is needed to put it in words. */
export interface Decided {
  split: Split;
  placement: Placement;
  asset: Asset;
  cause: GraphNode | undefined;
  groupSize: number;
}

/** The rule or exclusion that decided a placement, as a sentence. */
export function describeDecision(decided: Decided): string {
  const { split, placement, asset, cause } = decided;
  if (placement.exclusion) {
    const reason = EXCLUSIONS[placement.exclusion as Exclusion] ?? placement.exclusion;
    const detail = detailOfExclusion(decided) ?? (cause && cause.no !== asset.no ? `See ${nodeId(cause)}.` : undefined);
    return `${splitId(split)} leaves it out: ${reason}.${detail ? ` ${detail}` : ''}`;
  }
  const sentenceOf = RULE_SENTENCES[placement.rule as Rule];
  return sentenceOf
    ? sentenceOf(decided, placement.partition!)
    : `The collection came with it in ${placement.partition}.`;
}

const RULE_SENTENCES: Record<Rule, (decided: Decided, partition: string) => string> = {
  balance({ split, groupSize }, partition) {
    const { seed, shares = [], balance = [], strategy } = split.settings!;
    const unit = strategy === 'blocks' ? 'its time block' : `its group of ${countOf(groupSize, 'asset')}`;
    const share = formatShare(shares.find((each) => each.partition === partition)?.share ?? 0);
    return `${splitId(split)} dealt ${unit} to ${partition}, with seed ${seed}, to give it ${share} of the assets and balance ${listOf(['the labels', ...balance])}.`;
  },
  hash({ split, cause }, partition) {
    const { hash, shares = [] } = split.settings!;
    if (split.redacted || !hash) return `The hash of its group's key put it in ${partition}.`;
    const key = hashKeyOf(cause!);
    const value = hashValue(hash.salt, key);
    const { from, to } = stretchAt(shares, value);
    return `Its group's key, ${key}, hashes to ${value.toFixed(6)} with the salt "${hash.salt}", and ${partition} takes ${+from.toFixed(6)} up to ${+to.toFixed(6)}.`;
  },
  cutoff({ split, asset }, partition) {
    const { cutoffs } = split.settings!.temporal!;
    const index = cutoffs.findIndex((cutoff) => cutoff.partition === partition);
    const [start, end] = [cutoffs[index]?.start, cutoffs[index + 1]?.start];
    const period = [start && `from ${start}`, end && `before ${end}`].filter(Boolean).join(' and ');
    return `It was captured at ${asset.capturedAt}, and ${partition} takes the groups captured ${period}.`;
  },
  domain({ split, asset, cause }, partition) {
    const { field } = split.settings!.domain!;
    const domain = cause ? nodeId(cause) : `${field} "${asset.attributes?.[field] ?? asset.collection}"`;
    return `It belongs to ${domain}, which is held out as ${partition}.`;
  },
  pin: ({ asset, cause }, partition) =>
    cause!.no === asset.no
      ? `It was pinned to ${partition}.`
      : `It shares a group with ${nodeId(cause!)}, which was pinned to ${partition}.`,
  train_only({ asset, cause }) {
    if (!cause) return 'Its group holds only augmented variants and mosaics, which are for training.';
    const subject = cause.no === asset.no ? 'It is' : `It shares a group with ${nodeId(cause)}, which is`;
    return `${subject} listed as not for evaluation.`;
  },
  tie: ({ cause }, partition) =>
    `Its group went to ${partition} together with ${nodeId(cause!)}, so that the evidence between them crosses no boundary.`,
  kept: ({ split }, partition) => `${splitId(split)} keeps it in ${partition}, where ${splitId(split.from!)} had it.`,
  inherited: ({ split }, partition) =>
    `${splitId(split)} inherited its place in ${partition} from version ${split.extends!.version} (${splitId(split.extends!)}).`,
  related: ({ split, cause }, partition) =>
    `It is new in ${splitId(split)}, and shares a group with ${nodeId(cause!)}, which was in ${partition} already.`,
  growth: ({ split }, partition) => `Its group is new in ${splitId(split)}, which sends new groups to ${partition}.`,
};

function detailOfExclusion({ split, placement: { exclusion }, asset }: Decided): string | undefined {
  const { licenses, consents, temporal } = split.settings ?? {};
  if (exclusion === 'license' || exclusion === 'consent') {
    const allowed = (exclusion === 'license' ? licenses : consents) ?? [];
    return `It has ${asset[exclusion] ?? 'none'}${allowed.length > 0 ? `, and the split allows ${listOf(allowed)}` : ''}.`;
  }
  if (exclusion !== 'immature_label' || !temporal) return undefined;
  const ends = [...temporal.cutoffs.map(({ start }) => start), ...(temporal.asOf ? [temporal.asOf] : [])];
  return `It was captured at ${asset.capturedAt}, and the buffer is ${countOf(temporal.maturityDays, 'day')} before ${listOf(ends)}.`;
}
