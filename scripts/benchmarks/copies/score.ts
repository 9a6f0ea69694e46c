import { groupBy } from '../../../src/model/batches.js';
import type { PlantedPair } from './make-copies.js';

/** Two pictures that a tool calls alike, as paths within the dataset. */
export interface FoundPair {
  a: string;
  b: string;
  /** Only Unseen gives these. */
  kind?: string;
  status?: string;
}

export interface Recall {
  planted: number;
  found: number;
  confirmed: number;
}

export interface Score {
  /** Of all the edited copies; mosaics are counted apart, under their kind. */
  copies: Recall;
  byKind: Map<string, Recall>;
  /** Pairs of pictures that come of different originals. */
  falsePairs: FoundPair[];
}

export function scorePairs(planted: readonly PlantedPair[], found: readonly FoundPair[]): Score {
  const name = (a: string, b: string): string => [a, b].sort().join('\n');
  const foundAs = new Map(found.map((pair) => [name(pair.a, pair.b), pair]));
  const recallOf = (pairs: readonly PlantedPair[]): Recall => {
    const hits = pairs.flatMap(({ original, copy, kind }) => {
      const hit = foundAs.get(name(original, copy));
      return hit && (hit.kind ?? 'COPY') !== 'RELATED' && (kind === 'mosaic' || hit.kind !== 'CONTAINS') ? [hit] : [];
    });
    return {
      planted: pairs.length,
      found: hits.length,
      confirmed: hits.filter(({ status }) => status === 'CONFIRMED').length,
    };
  };
  const copies = planted.filter(({ kind }) => kind !== 'mosaic');
  const madeFrom = groupBy(planted, ({ copy }) => copy);
  const originalsOf = (path: string): string[] => madeFrom.get(path)?.map(({ original }) => original) ?? [path];
  const isTrue = ({ a, b }: FoundPair): boolean => originalsOf(a).some((path) => originalsOf(b).includes(path));
  return {
    copies: recallOf(copies),
    byKind: new Map([...groupBy(planted, ({ kind }) => kind)].map(([kind, pairs]) => [kind, recallOf(pairs)])),
    falsePairs: found.filter((pair) => !isTrue(pair)),
  };
}
