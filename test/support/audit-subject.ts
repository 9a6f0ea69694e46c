import { Boundary } from '../../src/auditing/boundary.js';
import type { Subject } from '../../src/auditing/check.js';
import { type Policy, runAudit } from '../../src/auditing/run-audit.js';
import { crossingTimelines } from '../../src/auditing/timelines.js';
import type { Asset } from '../../src/model/asset.js';
import { type Claim, PRESET_CLAIMS } from '../../src/model/claim.js';
import { type SimilarityEdge, STATUSES, type Status } from '../../src/model/edge.js';
import type { Entity } from '../../src/model/entity.js';
import type { Link, LinkDetail } from '../../src/model/link.js';
import type { Split } from '../../src/model/split.js';

/** An asset with its partitions (null: excluded) and its links, each as `kind:target`. */
export interface Row extends Partial<Asset> {
  id: string;
  in?: string | null | string[];
  links?: string[];
  /** For all its links. */
  linkStatus?: Status;
  at?: LinkDetail;
}

export type EdgeRow = [
  a: string,
  kind: SimilarityEdge['kind'],
  b: string,
  status?: Status,
  more?: Partial<SimilarityEdge>,
];

export interface Scenario extends Partial<Omit<Subject, 'split' | 'boundary'>> {
  rows: Row[];
  edges?: EdgeRow[];
  claim?: string | Claim;
  split?: Partial<Split>;
}

/** The facts of a picture that was scanned. */
export const SCANNED = {
  type: 'IMAGE',
  bytes: 1,
  sha256: 'some',
  scan: { recipe: 'r', outcome: 'CHECKED', width: 8, height: 8 },
} as const;

/** `count` rows named by their partition and number. */
export function many(
  partition: string,
  count: number,
  factsOf: (i: number) => Partial<Row> = () => ({}),
  tag = '',
): Row[] {
  return Array.from({ length: count }, (_, i) => ({ id: `${partition}${tag}${i}`, in: partition, ...factsOf(i) }));
}

/** What the checks would be given for these rows, without a store. Assets are numbered in the rows' order. */
export function aSubject({ rows, edges = [], claim = 'identities', split, ...rest }: Scenario): Subject {
  const assets: (Asset | undefined)[] = rows.map(({ in: _, links, linkStatus, at, ...facts }, no) => ({
    no,
    type: 'RECORD',
    collection: 'data',
    ...facts,
  }));
  const entities: (Entity | undefined)[] = assets.map(() => undefined);
  const numbers = new Map(rows.map(({ id }, no) => [`derived_from:${id}`, no]));
  const links = rows.flatMap(({ links: targets = [], linkStatus, at }, from) =>
    targets.map((target): Link => {
      const [kind, key] = target.split(':') as [string, string];
      if (!numbers.has(target)) {
        numbers.set(target, assets.push(undefined) - 1);
        entities.push({ no: entities.length, kind, key });
      }
      const status = linkStatus ?? (kind === 'scene' ? 'PENDING' : 'CONFIRMED');
      return { from, kind, to: numbers.get(target)!, status, origin: { type: 'FILE', source: 'rows' }, detail: at };
    }),
  );
  const kinds = [...new Set(links.map(({ kind }) => kind))];
  const snapshot = {
    revision: 1,
    nodeCount: assets.length,
    assets,
    entities,
    links: {
      kinds,
      from: Int32Array.from(links, ({ from }) => from),
      to: Int32Array.from(links, ({ to }) => to),
      kind: Uint16Array.from(links, ({ kind }) => kinds.indexOf(kind)),
      status: Uint8Array.from(links, ({ status }) => STATUSES.indexOf(status)),
    },
    edges: edges.map(([a, kind, b, status = 'CONFIRMED', more]) => ({
      id: `${a}~${b}`,
      a: numbers.get(`derived_from:${a}`)!,
      b: numbers.get(`derived_from:${b}`)!,
      kind,
      status,
      score: 0.9,
      method: 'test',
      version: '1',
      evidence: 'alike',
      ...more,
    })),
  };
  const placements = rows.flatMap((row, asset) =>
    (row.in === undefined ? [] : [row.in].flat()).map((partition) => ({ asset, partition })),
  );
  const boundary = new Boundary(snapshot, typeof claim === 'string' ? presetClaim(claim) : claim, placements);
  const timelines = new Set(crossingTimelines(boundary));
  const header = { name: 'data', version: 1, revision: 1, placementSet: '', partitions: [], excludedAssets: 0 };
  return {
    boundary,
    split: { ...header, state: 'IMPORTED', collections: ['data'], ...split },
    collections: [],
    unusedKeys: [],
    reviews: new Map(),
    required: [],
    timelineLinks: links.filter(({ to }) => timelines.has(to)),
    nearby: 5,
    uses: [],
    guides: [],
    corpora: [],
    methods: [],
    ...rest,
  };
}

export function presetClaim(name: string) {
  return PRESET_CLAIMS.find((claim) => claim.name === name)!;
}

export function auditOf(scenario: Scenario, policy: Partial<Policy> = {}) {
  return runAudit(aSubject(scenario), { allow: [], failOn: [], verdictOnly: false, maxAssets: 100, ...policy });
}
