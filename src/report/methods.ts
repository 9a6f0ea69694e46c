import type { Audit, Detector } from '../model/audit.js';

/** "min score 0.62, max bits 14". */
export function describeThresholds({ thresholds }: Audit['methods'][number]): string {
  return Object.entries(thresholds)
    .map(([name, value]) => `${name.replace(/[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`)} ${value}`)
    .join(', ');
}

/** A heading row, then what became of each method's edges. */
export function detectorRows(detectors: readonly Detector[]): (string | number)[][] {
  return [
    ['edges', 'method', 'confirmed', 'pending', 'rejected', 'reviewed', 'lowest score'],
    ...detectors.map(({ kind, method, version, confirmed, pending, rejected, reviewed, lowestScore }) => [
      kind,
      version === '' ? method : `${method} (${version})`,
      confirmed,
      pending,
      rejected,
      reviewed,
      Number(lowestScore.toFixed(2)),
    ]),
  ];
}
