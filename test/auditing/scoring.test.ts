import { describe, expect, it } from '@jest/globals';
import { CLASSIFICATION_METRICS } from '../../src/auditing/scoring/confusion.js';
import { leakCost, type Outcome } from '../../src/auditing/scoring/leak-cost.js';

const SCORING = { metrics: CLASSIFICATION_METRICS, measures: [], resamples: 400, seed: 0 };

function outcomes(actual: string, predicted: string, more: (i: number) => Partial<Outcome> = () => ({})): Outcome[] {
  return [...actual].map((label, i) => ({
    group: i,
    isLeaked: false,
    actual: label,
    predicted: predicted[i],
    values: [],
    ...more(i),
  }));
}

describe('the metrics', () => {
  // From scikit-learn 1.9.1: accuracy_score, balanced_accuracy_score, f1_score(average="macro"), matthews_corrcoef.
  it.each([
    ['aabb', 'aabb', [1.0, 1.0, 1.0, 1.0]],
    ['aabb', 'bbaa', [0.0, 0.0, 0.0, -1.0]],
    ['aaab', 'aaaa', [0.75, 0.5, 0.4285714286, 0.0]],
    ['aaaa', 'aabc', [0.5, 0.5, 0.2222222222, 0.0]],
    ['abcabc', 'abdabd', [0.6666666667, 0.6666666667, 0.5, 0.6666666667]],
    ['aaaaaaabbc', 'aaaaabcbac', [0.7, 0.7380952381, 0.6452991453, 0.4334607234]],
    [
      'ababbaacaacacababcabbabbaacabc',
      'dbdbaaacgccecabfaebceabeaacdbd',
      [0.5, 0.5317460317, 0.2624458874, 0.375819896],
    ],
    [
      'daaaabcabbeaaaaabefaacfaaadada',
      'fagaabdebbeaaaacbccaaaccaadada',
      [0.6666666667, 0.4885620915, 0.4293394777, 0.5263341914],
    ],
  ])("are scikit-learn's for %s predicted as %s", (actual, predicted, expected) => {
    const { metrics } = leakCost(outcomes(actual, predicted), { ...SCORING, resamples: 0 }).all;

    expect(CLASSIFICATION_METRICS.map((name) => metrics[name]!.value)).toEqual(
      expected.map((value) => expect.closeTo(value, 9)),
    );
  });
});

describe('the cost of a leak', () => {
  it('is the score on all less the score on the clean, for measures too', () => {
    const scored = outcomes('aabb', 'aaba', (i) => ({ isLeaked: i < 2, values: [i] }));

    expect(leakCost(scored, { ...SCORING, measures: ['iou'] })).toMatchObject({
      all: { assets: 4, metrics: { accuracy: { value: 0.75 }, iou: { value: 1.5 } } },
      leaked: { assets: 2, metrics: { accuracy: { value: 1 }, iou: { value: 0.5 } } },
      clean: { assets: 2, metrics: { accuracy: { value: 0.5 }, iou: { value: 2.5 } } },
      inflation: { accuracy: { value: 0.25 }, iou: { value: -1 } },
    });
  });

  it('is unknown where nothing is clean, and has no interval from one group', () => {
    const { all, clean, inflation } = leakCost(
      outcomes('ab', 'aa', () => ({ group: 1, isLeaked: true })),
      SCORING,
    );

    expect([all.metrics.accuracy, clean.metrics, inflation]).toEqual([{ value: 0.5, interval: null }, {}, {}]);
  });

  it('has intervals as wide as the number of groups allows, however many assets each holds', () => {
    const widthWith = (groupOf: (i: number) => number) => {
      const scored = outcomes('a'.repeat(2_500), 'ab'.repeat(1_250), (i) => ({ group: groupOf(i) }));
      const [low, high] = leakCost(scored, SCORING).all.metrics.accuracy!.interval!;
      return high - low;
    };
    const normalWidth = (samples: number) => 2 * 1.96 * Math.sqrt(0.25 / samples);

    expect(widthWith((i) => i) / normalWidth(2_500)).toBeCloseTo(1, 0.5);
    expect(widthWith((i) => i % 100) / normalWidth(100)).toBeCloseTo(1, 0.5);
  });
});
