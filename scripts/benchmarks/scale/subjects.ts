// What the benchmark runs on, and through.
import type * as Library from '../../../src/index.js';

export const DEPLOYMENTS = ['embedded', 'neo4j'] as const;
export type Deployment = (typeof DEPLOYMENTS)[number];

export const DOORS = ['cli', 'library', 'graphql'] as const;
export type Door = (typeof DOORS)[number];

export interface Table {
  name: string;
  assets: number;
  smallestIdentity: number;
}

export const SIZES: Table[] = [
  { name: '10k', assets: 10_000, smallestIdentity: 2 },
  { name: '100k', assets: 100_000, smallestIdentity: 2 },
  { name: '1m', assets: 1_000_000, smallestIdentity: 2 },
];

/** The peer's time goes by the number of groups, so it is also met on a table of larger ones. */
export const FEW_GROUPS: Table = { name: '1m-few-groups', assets: 1_000_000, smallestIdentity: 10 };

export const SPLIT = 'main';

export type Unseen = typeof Library;

/** The library as it is built, which is what users run. */
export function loadUnseen(): Promise<Unseen> {
  return import(new URL('../../../dist/index.js', import.meta.url).href);
}
