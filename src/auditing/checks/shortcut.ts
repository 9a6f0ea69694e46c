import { posix } from 'node:path';
import type { NodeNo } from '../../model/asset.js';
import { valueFor } from '../../model/batches.js';
import { increment } from '../../model/counting.js';
import { compareText } from '../../model/order.js';
import { listOf } from '../../model/phrases.js';
import { formatShare } from '../../model/share.js';
import type { Boundary } from '../boundary.js';
import { type Check, type Observation, UNTESTED } from '../check.js';
import { tableOf } from '../evidence.js';
import { declaredFacets, type Facet } from '../facets.js';
import { select } from '../select.js';

/** The share of a blind guess's errors that a field must remove to "largely predict" a class. */
const LEAST_GAIN = 0.5;
const FEWEST_ASSETS = 10;
/** A larger sample would change no answer. */
const MOST_ASSETS = 50_000;
/** Rarer values are pooled, since "an unusual size" can give a class away as well as any one size. */
const FEWEST_PER_VALUE = 3;

interface Sample {
  asset: NodeNo;
  label: string;
  /** Groups are dealt to two halves, and each half is predicted from the other. */
  half: number;
}

function sampleOf(boundary: Boundary, assets: Int32Array): Sample[] {
  const labelled = select(assets, (asset) => boundary.asset(asset).labels?.length === 1);
  const stride = Math.max(1, labelled.length / MOST_ASSETS);
  const halfOf = new Map<NodeNo, number>();
  const dealt = new Map<string, number>();
  return Array.from({ length: Math.min(labelled.length, MOST_ASSETS) }, (_, i) => {
    const asset = labelled[Math.floor(i * stride)]!;
    const [label, root] = [boundary.asset(asset).labels![0]!, boundary.rootOf[asset]!];
    return { asset, label, half: valueFor(halfOf, root, () => increment(dealt, label) % 2) };
  });
}

function commonest(counts: Map<string, number>): string {
  return [...counts].reduce((a, b) => ((b[1] - a[1] || compareText(a[0], b[0])) > 0 ? b : a))[0];
}

/** Guesses each sample's label as the commonest among those of the other half with its value. */
function predict(samples: readonly Sample[], { read }: Facet): (string | undefined)[] {
  const raw = samples.map(({ asset }) => read(asset));
  const frequency = new Map<string | undefined, number>();
  for (const value of raw) increment(frequency, value);
  const values = raw.map((value) => (frequency.get(value)! < FEWEST_PER_VALUE ? null : value));
  const guesses = [0, 1].map((half) => {
    const labelsOf = new Map<unknown, Map<string, number>>();
    for (const [i, sample] of samples.entries()) {
      if (sample.half === half) continue;
      const labels = valueFor(labelsOf, values[i], () => new Map());
      increment(labels, sample.label);
    }
    return new Map(Array.from(labelsOf, ([value, labels]) => [value, commonest(labels)]));
  });
  return samples.map(({ half }, i) => guesses[half]!.get(values[i]));
}

/** @param scope what the samples are of, as in "of all labels". */
function observe(samples: readonly Sample[], scope: string, facet: Facet): Observation[] {
  const sizes = new Map<string, number>();
  for (const { label } of samples) increment(sizes, label);
  const guessed = predict(samples, facet);
  const errors = new Map<string | undefined, number>();
  let right = 0;
  for (const [i, { label }] of samples.entries()) {
    if (guessed[i] === label) right++;
    else for (const wronged of [label, guessed[i]]) increment(errors, wronged);
  }
  const classes = [...sizes]
    .map(([label, size]) => ({ label, size, blindErrors: Math.min(size, samples.length - size) }))
    .map((each) => ({ ...each, gain: 1 - (errors.get(each.label) ?? 0) / each.blindErrors }))
    .filter(({ blindErrors, gain }) => blindErrors >= FEWEST_ASSETS && gain >= LEAST_GAIN)
    .sort((a, b) => b.gain - a.gain || compareText(a.label, b.label));
  if (classes.length === 0) return [];
  const given = new Set(classes.map(({ label }) => label));
  const [accuracy, baseline] = [right / samples.length, sizes.get(commonest(sizes))! / samples.length];
  const names = classes.map(({ label }) => `"${label}"`);
  return [
    {
      severity: 'warning',
      summary: `The ${facet.name} alone largely predicts ${listOf(names, 3)}, and gets ${formatShare(accuracy)} of ${scope} labels right (a blind guess: ${formatShare(baseline)}).`,
      remedy: `If the ${facet.name} shows in the pictures, a model can learn it instead of the class. Collect each class under several values, or hold some out.`,
      assets: samples.filter(({ label }, i) => given.has(label) && guessed[i] === label).map(({ asset }) => asset),
      table: tableOf(['class', 'assets', 'errors removed'], classes, ({ label, size, gain }) => [
        label,
        size,
        formatShare(gain),
      ]),
      figures: { accuracy, baseline, classes: classes.length },
    },
  ];
}

function fileFacets(boundary: Boundary): Facet[] {
  const imageSize = (asset: NodeNo): string | undefined => {
    const { width, height } = boundary.asset(asset).scan ?? {};
    return width === undefined ? undefined : `${width}x${height}`;
  };
  return [
    { name: 'collection', read: (asset) => boundary.asset(asset).collection },
    { name: 'image size', read: imageSize },
    { name: 'file type', read: (asset) => posix.extname(boundary.asset(asset).path ?? '') },
  ];
}

export const shortcut: Check = {
  name: 'shortcut',
  title: 'Shortcuts to the label',
  method: `A site, device, collection, image size, file type or attribute that alone removes ${formatShare(LEAST_GAIN)} of a blind guess's errors on a class, overall or in training, on groups that it was not learnt from.`,
  run({ boundary }) {
    const samples = sampleOf(boundary, boundary.placed);
    if (samples.length < 2 * FEWEST_ASSETS || samples.every(({ label }) => label === samples[0]!.label))
      return UNTESTED;
    // A model learns from training alone, and a test set from another source would hide what it finds there.
    const trained = boundary.partitions[0] === 'train' ? sampleOf(boundary, boundary.members[0]!) : [];
    return [...declaredFacets(boundary), ...fileFacets(boundary)].flatMap((facet) => {
      const overall = observe(samples, 'all', facet);
      return overall.length > 0 ? overall : observe(trained, 'training', facet);
    });
  },
};
