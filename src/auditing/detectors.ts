import type { Detector } from '../model/audit.js';
import { statusUnder } from '../model/claim.js';
import { compareText } from '../model/order.js';
import type { Boundary } from './boundary.js';

const COUNTERS = { CONFIRMED: 'confirmed', PENDING: 'pending', REJECTED: 'rejected' } as const;

/** The methods behind the edges that touch the audited assets, with what became of those edges. */
export function findDetectors({ snapshot, own, claim }: Boundary): Detector[] {
  const detectors = new Map<string, Detector>();
  for (const edge of snapshot.edges) {
    if (!own.has(edge.a) && !own.has(edge.b)) continue;
    const { method, version, kind, score } = edge;
    const key = `${kind} ${method} ${version}`;
    let detector = detectors.get(key);
    if (!detector) {
      detector = { method, version, kind, confirmed: 0, pending: 0, rejected: 0, reviewed: 0, lowestScore: score };
      detectors.set(key, detector);
    }
    detector[COUNTERS[statusUnder(claim, edge)]]++;
    if (edge.reviewed) detector.reviewed++;
    detector.lowestScore = Math.min(detector.lowestScore, score);
  }
  return [...detectors].sort(([a], [b]) => compareText(a, b)).map(([, detector]) => detector);
}
