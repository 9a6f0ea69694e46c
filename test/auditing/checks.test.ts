import { describe, expect, it } from '@jest/globals';
import { CHECKS } from '../../src/auditing/checklist.js';
import type { Severity } from '../../src/model/audit.js';
import type { Use } from '../../src/model/use.js';
import { auditOf, type EdgeRow, many, type Row, SCANNED, type Scenario } from '../support/audit-subject.js';

interface Case {
  fires: Scenario;
  severity: Severity;
  /** The finding's assets, or how many they are. */
  assets: string[] | number;
  says?: RegExp;
  /** As near to `fires` as can be, and with the data that the check needs. */
  quiet: Scenario;
}

type Facts = Partial<Row>;

/** `a` and `c` in train, `b` in test. */
const trio = (a: Facts = {}, b: Facts = {}, c: Facts = {}): Row[] => [
  { id: 'a', in: 'train', ...a },
  { id: 'b', in: 'test', ...b },
  { id: 'c', in: 'train', ...c },
];
const pictures = (...edges: EdgeRow[]): Scenario => ({ rows: trio(SCANNED, SCANNED, SCANNED), edges });
const linked = (...links: string[]): Facts => ({ links });

function sharing(kind: string, severity: Severity): Case {
  return {
    fires: { rows: trio(linked(`${kind}:1`), linked(`${kind}:1`), linked(`${kind}:2`)) },
    severity,
    assets: ['b'],
    quiet: { rows: trio(linked(`${kind}:1`), linked(`${kind}:2`), linked(`${kind}:1`)) },
  };
}

function used(...uses: Partial<Use>[]): Scenario {
  const blank = {
    at: 'then',
    split: 'data',
    splitVersion: 1,
    action: 'fit',
    what: 'model',
    partitions: [],
    assets: [],
  };
  const rows = [...trio(linked('identity:1'), linked('identity:2')), { id: 'like-a', links: ['identity:1'] }];
  return { rows, uses: uses.map((use, i) => ({ ...blank, revision: 10 + i, ...use }) as Use) };
}

function guideChangedAt(added: number): Scenario {
  const guide = (version: number) => ({
    name: 'g',
    version,
    sha256: `${version}`,
    classes: [],
    rules: [],
    disagreements: [],
  });
  const history = [
    { value: guide(1), added: 2 },
    { value: guide(2), added },
  ];
  return { ...used({ action: 'evaluate', partitions: ['test'] }), guides: [history] };
}

const day = (n: number) => new Date(Date.UTC(2024, 0, n)).toISOString();
const both = (count: number, factsOf: (i: number) => Facts): Scenario => ({
  rows: [...many('train', count, factsOf), ...many('test', count, factsOf)],
});
const catOrDog = (i: number) => [i % 2 ? 'cat' : 'dog'];
const frame = (recording: string, at: number): Facts => ({ links: [`recording:${recording}`], at: { frame: at } });
const chain = (length: number): Scenario => ({
  rows: [...many('train', length, (i) => (i > 0 ? linked(`derived_from:train${i - 1}`) : {})), ...many('test', 1)],
});
const twice = (first: string, second: string): Facts => ({
  labellings: [
    { annotator: 'x', labels: [first] },
    { annotator: 'y', labels: [second] },
  ],
});
const collection = (more: object) => [{ name: 'data', skipped: [], warnings: [], blankKeys: {}, ...more } as any];
const spelledTwice = collection({ lookalikeKeys: [[3, 4]] });
const inCase = (value: string): Facts => ({ attributes: { case: value } });
const CASE_KEY = { name: 'case', args: ['--map', 'identity=case'], valuesOf: (asset) => [asset.attributes.case] };
const everyone = (facts: Facts): Scenario => ({ rows: trio(facts, facts, facts) });
const outside = (identity: string): Scenario => ({
  rows: [...trio(linked('identity:1'), linked('identity:2')), { id: 'x', collection: 'web', links: [identity] }],
  corpora: [{ collection: 'web' }],
});
const withExcluded = (other: string): Scenario => ({
  rows: [...trio(linked('identity:1'), linked('identity:2')), { id: 'x', in: null, links: ['identity:2'] }],
  edges: [[other, 'COPY', 'x', 'PENDING']],
});

const CASES: Record<string, Case> = {
  'shared-group': { ...sharing('session', 'leak'), says: /^1 group crosses/ },
  'listed-twice': {
    fires: { rows: trio({ in: ['train', 'test'] }) },
    severity: 'leak',
    assets: ['a'],
    quiet: { rows: trio() },
  },
  identical: {
    fires: pictures(['a', 'IDENTICAL', 'b']),
    severity: 'leak',
    assets: ['b'],
    quiet: pictures(['a', 'IDENTICAL', 'c']),
  },
  copy: {
    fires: pictures(['a', 'COPY', 'b']),
    severity: 'leak',
    assets: ['b'],
    quiet: pictures(['a', 'COPY', 'c'], ['a', 'IDENTICAL', 'b']),
  },
  contains: {
    fires: pictures(['a', 'CONTAINS', 'b']),
    severity: 'leak',
    assets: ['b'],
    quiet: pictures(['a', 'CONTAINS', 'c']),
  },
  derivative: {
    fires: { rows: [...trio(linked('derived_from:m'), linked('derived_from:m')), { id: 'm', absent: 'MISSING' }] },
    severity: 'leak',
    assets: ['b'],
    quiet: { rows: trio({}, {}, linked('derived_from:a')) },
  },
  'shared-source': sharing('source', 'leak'),
  'shared-recording': sharing('recording', 'leak'),
  'shared-session': sharing('session', 'leak'),
  'shared-identity': sharing('identity', 'leak'),
  'shared-site': { ...sharing('site', 'info'), says: /which the claim permits/ },
  'shared-device': sharing('device', 'info'),
  'shared-contributor': sharing('contributor', 'info'),
  'shared-entity': sharing('slide', 'leak'),
  'pending-copy': {
    fires: pictures(['a', 'COPY', 'b', 'PENDING']),
    severity: 'unresolved',
    assets: ['b'],
    quiet: pictures(['a', 'COPY', 'c', 'PENDING'], ['a', 'RELATED', 'b', 'PENDING'], ['c', 'COPY', 'b', 'REJECTED']),
  },
  scene: {
    ...sharing('scene', 'unresolved'),
    quiet: everyone({ ...SCANNED, links: ['scene:1'], linkStatus: 'REJECTED' }),
  },
  unread: {
    fires: { rows: trio(SCANNED, { ...SCANNED, scan: { recipe: 'r', outcome: 'UNREADABLE', reason: 'cut short' } }) },
    severity: 'unresolved',
    assets: ['b'],
    says: /cut short/,
    quiet: { ...pictures(), collections: collection({ skipped: [{ path: 'README', reason: 'no picture' }] }) },
  },
  'missing-identity': {
    fires: { rows: trio(linked('identity:1'), linked('identity:2')) },
    severity: 'unresolved',
    assets: ['c'],
    quiet: { rows: trio(linked('identity:1'), linked('identity:2'), linked('derived_from:a')) },
  },
  'required-field': {
    fires: { rows: trio({ consent: 'given' }, { consent: 'unknown' }), required: ['consent'] },
    severity: 'unresolved',
    assets: ['b', 'c'],
    quiet: { ...everyone({ consent: 'given' }), required: ['consent'] },
  },
  unplaced: {
    fires: { rows: trio(SCANNED, SCANNED, { ...SCANNED, in: undefined }), edges: [['b', 'IDENTICAL', 'c']] },
    severity: 'unresolved',
    assets: ['c'],
    quiet: { rows: [...trio({}, {}, { in: null }), { id: 'elsewhere', collection: 'other' }] },
  },
  'unused-key': {
    fires: { rows: trio(inCase('1'), inCase('1'), inCase('2')), unusedKeys: [CASE_KEY] },
    severity: 'unresolved',
    assets: ['b'],
    says: /add --map identity=case\.$/,
    quiet: { rows: trio(inCase('1'), inCase('2'), inCase('1')), unusedKeys: [CASE_KEY] },
  },
  'lookalike-key': {
    fires: { rows: trio(linked('identity:7'), linked('identity:7.0')), collections: spelledTwice },
    severity: 'unresolved',
    assets: ['b'],
    quiet: { rows: trio(linked('identity:7'), {}, linked('identity:7.0')), collections: spelledTwice },
  },
  'unjoined-table': {
    fires: {
      rows: trio(),
      collections: collection({ skipped: [{ path: 't.xls', reason: 'old', unjoined: 'lineage' }] }),
    },
    severity: 'unresolved',
    assets: 0,
    quiet: { rows: trio(), collections: collection({ skipped: [{ path: 't.csv', reason: 'a table' }] }) },
  },
  'fitted-on-evaluation': {
    fires: used({ what: 'scaler', partitions: ['train', 'test'] }),
    severity: 'warning',
    assets: ['b'],
    says: /"scaler"/,
    quiet: used({ what: 'scaler', partitions: ['train'] }, { what: 'negatives', assets: [3] }),
  },
  'probe-overlap': {
    fires: used({ action: 'probe', assets: [1, 3] }),
    severity: 'warning',
    assets: ['like-a'],
    quiet: used({ action: 'probe', partitions: ['test'] }),
  },
  'test-reuse': {
    fires: used({ action: 'evaluate', partitions: ['test'] }, { action: 'evaluate', assets: [1] }),
    severity: 'warning',
    assets: ['b'],
    says: /opened 2 times/,
    quiet: used({ action: 'evaluate', partitions: ['test'] }, { action: 'select', partitions: ['train'] }),
  },
  'unseeded-runs': {
    fires: used({ action: 'evaluate', run: 'A', seed: '1' }, { action: 'evaluate', run: 'B' }),
    severity: 'warning',
    assets: 0,
    says: /"B" has no seed/,
    quiet: used({ action: 'evaluate', run: 'A', seed: '1' }, { run: 'B', seed: '1' }, { action: 'evaluate', run: 'B' }),
  },
  'outside-corpus': { fires: outside('identity:2'), severity: 'warning', assets: ['b'], quiet: outside('identity:1') },
  'frame-adjacency': {
    fires: { rows: trio(frame('r', 10), frame('r', 11), frame('s', 11)) },
    severity: 'warning',
    assets: ['b'],
    says: /^1 of 1 test asset \(100%\) lies within ±1 frame/,
    quiet: { rows: trio(frame('r', 10), frame('s', 11), frame('r', 11)) },
  },
  'ingest-warning': {
    fires: { rows: trio(), collections: collection({ warnings: ['The column "case" looks like a key.'] }) },
    severity: 'warning',
    assets: 0,
    quiet: { rows: trio(), collections: collection({}) },
  },
  'doubtful-link': {
    fires: {
      rows: trio({ links: ['recording:r'], linkStatus: 'PENDING' }, { links: ['recording:r'], linkStatus: 'PENDING' }),
    },
    severity: 'warning',
    assets: ['b'],
    quiet: { rows: trio({ links: ['recording:r'], linkStatus: 'PENDING' }, {}, linked('recording:r')) },
  },
  'set-aside': { fires: withExcluded('a'), severity: 'warning', assets: ['b'], quiet: withExcluded('b') },
  'rejected-pair': {
    fires: { rows: trio(linked('session:1'), {}, linked('session:1')), edges: [['a', 'COPY', 'c', 'REJECTED']] },
    severity: 'warning',
    assets: ['a', 'c'],
    quiet: pictures(['a', 'COPY', 'c', 'REJECTED']),
  },
  'label-conflict': {
    fires: { rows: trio({ ...SCANNED, labels: ['cat'] }, {}, { labels: ['dog'] }), edges: [['a', 'COPY', 'c']] },
    severity: 'warning',
    assets: ['a', 'c'],
    quiet: {
      rows: trio({ ...SCANNED, labels: ['cat'] }, { labels: ['dog'] }, { labels: ['cat'] }),
      edges: [['a', 'COPY', 'c']],
    },
  },
  augmented: {
    fires: everyone({ augmented: true }),
    severity: 'warning',
    assets: ['b'],
    quiet: { rows: trio({ augmented: true }) },
  },
  shortcut: {
    fires: both(30, (i) => ({ labels: catOrDog(i), links: [`site:${i % 2}`] })),
    severity: 'warning',
    assets: 60,
    says: /^The site alone largely predicts "cat" and "dog"/,
    // A value that only one subject has "predicts" that subject's label, and nothing new.
    quiet: {
      rows: [
        ...many('train', 80, (i) => ({
          labels: catOrDog(i >> 2),
          links: [`identity:${i >> 2}`, `site:${i % 2}`],
          attributes: { age: `${i >> 2}` },
        })),
        ...many('test', 1),
      ],
    },
  },
  'time-order': {
    fires: { rows: trio({ capturedAt: day(1) }, { capturedAt: day(2) }, { capturedAt: day(3) }) },
    severity: 'info',
    assets: ['b'],
    quiet: { rows: trio({ capturedAt: day(1) }, { capturedAt: day(3) }, { capturedAt: day(2) }) },
  },
  'label-maturity': {
    fires: { rows: trio({ capturedAt: day(1), labelledAt: day(20) }, { capturedAt: day(10) }) },
    severity: 'warning',
    assets: ['a'],
    quiet: { rows: trio({ capturedAt: day(1), labelledAt: day(9) }, { capturedAt: day(10) }), maturityDays: 7 },
  },
  'label-window': {
    fires: both(10, (i) => ({ labels: catOrDog(i), capturedAt: day(i + (i % 2) * 100) })),
    severity: 'warning',
    assets: 20,
    quiet: both(10, (i) => ({ labels: catOrDog(i), capturedAt: day(i) })),
  },
  'label-guide': {
    fires: guideChangedAt(11),
    severity: 'warning',
    assets: 0,
    says: /version 1 to 2/,
    quiet: guideChangedAt(9),
  },
  'independent-groups': {
    fires: { rows: [...many('train', 1), ...many('test', 50, (i) => linked(`recording:${i % 2}`))] },
    severity: 'warning',
    assets: 50,
    says: /The 50 test assets are only 2 independent groups/,
    quiet: both(50, () => ({})),
  },
  'missing-class': {
    fires: { rows: trio({ labels: ['cat'] }, { labels: ['cat'] }, { labels: ['__proto__'] }) },
    severity: 'warning',
    assets: ['c'],
    says: /"__proto__" from test/,
    quiet: both(2, (i) => ({ labels: catOrDog(i) })),
  },
  'thin-slice': {
    fires: both(19, (i) => ({ labels: catOrDog(i) })),
    severity: 'warning',
    assets: 9,
    quiet: both(20, (i) => ({ labels: catOrDog(i), attributes: { serial: `${i}` } })),
  },
  'label-agreement': {
    fires: { rows: trio(twice('cat', 'cat'), twice('cat', 'dog'), twice('dog', 'dog')) },
    severity: 'warning',
    assets: ['b'],
    quiet: { rows: trio(twice('cat', 'cat'), twice('dog', 'dog')) },
  },
  'oversized-group': {
    fires: { rows: [...many('train', 25, () => linked('session:1')), ...many('test', 75)] },
    severity: 'warning',
    assets: 25,
    quiet: { rows: [...many('train', 25, () => linked('session:1')), ...many('test', 300)] },
  },
  'long-chain': { fires: chain(11), severity: 'warning', assets: 11, quiet: chain(10) },
  redundancy: {
    fires: pictures(['a', 'COPY', 'c']),
    severity: 'info',
    assets: ['c'],
    quiet: pictures(['a', 'COPY', 'b']),
  },
  unlisted: { fires: { rows: trio({ unlisted: true }) }, severity: 'warning', assets: ['a'], quiet: pictures() },
  'missing-asset': {
    fires: { rows: trio({ absent: 'MISSING' }) },
    severity: 'warning',
    assets: ['a'],
    quiet: pictures(),
  },
  'strongest-matches': {
    fires: pictures(['a', 'RELATED', 'b', 'PENDING']),
    severity: 'info',
    assets: ['a', 'b'],
    quiet: pictures(['a', 'RELATED', 'c', 'PENDING']),
  },
  'no-pixels': { fires: { rows: trio(SCANNED, SCANNED) }, severity: 'limitation', assets: ['c'], quiet: pictures() },
  'unsupported-claim': {
    fires: { rows: trio(), claim: 'sessions' },
    severity: 'limitation',
    assets: 3,
    says: /No asset has a recording or session key/,
    quiet: { ...everyone(linked('recording:1', 'session:1')), claim: 'sessions' },
  },
  provenance: {
    fires: { rows: trio(linked('site:1'), linked('scene:1')) },
    severity: 'limitation',
    assets: ['b', 'c'],
    quiet: everyone(linked('site:1')),
  },
  license: {
    fires: { rows: trio({ license: 'MIT' }, { license: 'NA' }) },
    severity: 'warning',
    assets: ['b', 'c'],
    quiet: everyone({ license: 'MIT' }),
  },
  consent: { fires: { rows: trio() }, severity: 'limitation', assets: 3, quiet: everyone({ consent: 'given' }) },
  pretraining: { fires: { rows: trio() }, severity: 'limitation', assets: 0, quiet: outside('identity:1') },
  'public-labels': {
    fires: everyone({ labels: ['cat'], license: 'CC BY 4.0' }),
    severity: 'limitation',
    assets: ['b'],
    quiet: everyone({ labels: ['cat'], license: 'internal, limited' }),
  },
};

it('has a case for every check', () => {
  expect(Object.keys(CASES)).toEqual(CHECKS.map(({ name }) => name));
});

describe.each(Object.entries(CASES))('%s', (name, { fires, severity, assets, says = /\.$/, quiet }) => {
  it('fires', () => {
    const findings = auditOf(fires).findings.filter(({ check }) => check === name);

    expect(findings).toMatchObject([
      {
        severity,
        summary: expect.stringMatching(says),
        remedy: expect.stringMatching(/\.$/),
        ...(typeof assets === 'number' ? { assetCount: assets } : { assets }),
      },
    ]);
  });

  it('stays quiet on data that it could test', () => {
    expect(auditOf(quiet).checks.find(({ check }) => check === name)?.outcome).toBe('passed');
  });
});
