import { parseDate } from '../../formats/fields/dates.js';
import { epochMs } from '../../model/asset.js';
import type { SplitSettings } from '../../model/split-settings.js';
import { invalidSplit } from './invalid-split.js';
import { byPartition } from './shares.js';
import type { SplitOptions } from './split-options.js';

type Temporal = NonNullable<SplitSettings['temporal']>;

/** Checks the cut-offs and the buffer, and puts every time in UTC. */
export function temporalSettings(options: SplitOptions, inherited: Temporal | undefined): Temporal {
  const cutoffs = options.cutoffs
    ? byPartition(options.cutoffs).map(([partition, time]) => ({ partition, start: absoluteTime(time) }))
    : (inherited?.cutoffs ?? []);
  if (cutoffs.length === 0 || cutoffs[0]!.partition === 'train') {
    throw invalidSplit(
      'A temporal split needs the time at which each partition after train starts.',
      'Give --cutoff test=2024-06-01, or --cutoff val=2024-03-01,test=2024-06-01.',
    );
  }
  const early = cutoffs.findIndex(({ start }, i) => i > 0 && epochMs(start) <= epochMs(cutoffs[i - 1]!.start));
  if (early !== -1) {
    const [before, after] = [cutoffs[early - 1]!.partition, cutoffs[early]!.partition];
    throw invalidSplit(`The cut-off of ${after} is not later than that of ${before}.`, `Let ${before} start first.`);
  }
  const { maturityDays = inherited?.maturityDays ?? 0 } = options;
  if (!(Number.isFinite(maturityDays) && maturityDays >= 0)) {
    throw invalidSplit(`The maturity buffer is ${maturityDays} days.`, 'Give a number of 0 or more.');
  }
  return { cutoffs, maturityDays, asOf: options.asOf === undefined ? inherited?.asOf : absoluteTime(options.asOf) };
}

/** A time without a zone is read as UTC, as stored times are. */
function absoluteTime(text: string): string {
  const time = /^\s*\d{4}-\d\d-\d\d/.test(text) ? parseDate(text.trim()) : undefined;
  if (time !== undefined && time !== 'ambiguous') return new Date(epochMs(time)).toISOString();
  throw invalidSplit(
    `"${text}" is not an absolute date. A relative one would mean another split each day.`,
    'Write it as 2024-06-01 or 2024-06-01T12:00:00Z.',
  );
}
