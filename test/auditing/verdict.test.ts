import { describe, expect, it } from '@jest/globals';
import fc from 'fast-check';
import { checkPolicy } from '../../src/auditing/checklist.js';
import { gapFinder, type Span } from '../../src/auditing/timelines.js';
import {
  auditOf,
  type EdgeRow,
  many,
  presetClaim,
  type Row,
  SCANNED,
  type Scenario,
} from '../support/audit-subject.js';

const picture = (id: string, partition?: Row['in'], ...links: string[]): Row => ({
  id,
  in: partition,
  links,
  ...SCANNED,
});
const PAIR = [picture('a', 'train'), picture('b', 'test')];
const PENDING: Scenario = { rows: PAIR, edges: [['a', 'COPY', 'b', 'PENDING']] };
const findingOf = (scenario: Scenario, name: string) => auditOf(scenario).findings.find(({ check }) => check === name);

describe('the verdict', () => {
  it('ranks a leak above what is unresolved, waived or not', () => {
    const scenario: Scenario = {
      rows: [...PAIR, picture('c', 'test')],
      edges: [...PENDING.edges!, ['a', 'COPY', 'c']],
    };

    expect(auditOf(scenario).verdict).toBe('leaking');
    expect(auditOf(scenario, { allow: ['pending-copy'] }).verdict).toBe('leaking');
  });

  it('waives only the cause that is allowed, and records it', () => {
    expect(auditOf(PENDING, { allow: ['unread'] })).toMatchObject({ verdict: 'unresolved', waivers: [] });
    expect(auditOf(PENDING, { allow: ['pending-copy'] })).toMatchObject({
      verdict: 'clean',
      waivers: ['pending-copy'],
      headline: expect.stringContaining('pending-copy waived'),
    });
  });

  it('fails on any finding of a check that it is told to fail on', () => {
    const failOn = ['consent', 'augmented'];

    expect(auditOf({ rows: PAIR }, { failOn, verdictOnly: true })).toMatchObject({
      verdict: 'leaking',
      failedOn: ['consent'],
      leaked: [],
    });
  });

  it('refuses a misspelt check or field, and a waiver for a leak', () => {
    expect(() => checkPolicy(['unraed'], [])).toThrow('no check named "unraed"');
    expect(() => checkPolicy([], ['identicle'])).toThrow('no check named "identicle"');
    expect(() => checkPolicy(['identical'], [])).toThrow('cannot be waived');
    expect(() => auditOf({ rows: PAIR, required: ['identiy'] })).toThrow('no field or attribute named "identiy"');
    expect(() => auditOf({ rows: PAIR, required: ['constructor'] })).toThrow('no field or attribute');
  });

  it('never calls a file clean that was not scanned', () => {
    expect(auditOf({ rows: [PAIR[0]!, { ...PAIR[1]!, scan: undefined }] })).toMatchObject({
      verdict: 'unresolved',
      skipped: [{ path: 'b', reason: 'not scanned yet' }],
    });
  });

  it('treats a copy that the claim distrusts as pending', () => {
    const claim = { ...presetClaim('identities'), copiesNeedReview: true };
    const rows = [picture('a', 'train', 'identity:1'), picture('b', 'test', 'identity:2')];

    expect(auditOf({ rows, claim, edges: [['a', 'COPY', 'b']] }).verdict).toBe('unresolved');
    expect(auditOf({ rows, claim, edges: [['a', 'COPY', 'b', 'CONFIRMED', { reviewed: true }]] }).verdict).toBe(
      'leaking',
    );
  });

  it('sees an edge cross through an identical file, and shows the pair that is really placed', () => {
    const rows = [picture('old', undefined), ...PAIR].map((row, i) =>
      i === 0 ? { ...row, collection: 'other' } : row,
    );
    const edges: EdgeRow[] = [
      ['old', 'IDENTICAL', 'a'],
      ['old', 'COPY', 'b', 'PENDING'],
    ];

    expect(findingOf({ rows, edges }, 'pending-copy')?.evidence.pairs).toMatchObject([
      { a: { id: 'a', partition: 'train' }, b: { id: 'b', partition: 'test' } },
    ]);
  });

  it.each([
    ['has no lineage', 'scene:1', [], 'PENDING', 'unresolved'],
    ['has recordings', 'scene:1', ['recording:'], 'PENDING', 'clean'],
    ['is a placeholder', 'scene:placeholder-1', ['identity:'], 'PENDING', 'unresolved'],
    ['was accepted', 'scene:1', [], 'CONFIRMED', 'leaking'],
  ] as const)('of a crossing scene that %s', (_, scene, keys, linkStatus, verdict) => {
    const rows = PAIR.flatMap((row) => [
      { ...row, links: keys.map((kind) => kind + row.id) },
      { ...picture(`like ${row.id}`, row.in, scene), linkStatus },
    ]);
    const edges = PAIR.map(({ id }): EdgeRow => [id, 'IDENTICAL', `like ${id}`]);

    expect(auditOf({ rows, edges }).verdict).toBe(verdict);
  });

  it('does not ask for identities under a claim that does not bind them', () => {
    expect(auditOf({ rows: [picture('a', 'train', 'identity:1'), PAIR[1]!], claim: 'files' }).verdict).toBe('clean');
  });

  it('gives the overlaps and leaked assets that a search of every pair gives', () => {
    const names = ['train', 'val', 'test', 'fold2', 'fold10'];
    const node = fc.nat(11);
    const rowsOf = fc.array(fc.tuple(fc.subarray(names, { maxLength: 2 }), fc.nat(25)), {
      minLength: 12,
      maxLength: 12,
    });
    const edgesOf = fc.array(fc.tuple(node, fc.constantFrom('COPY', 'CONTAINS'), node, fc.boolean()), { maxLength: 5 });
    fc.assert(
      fc.property(rowsOf, edgesOf, (drawn, ties) => {
        const rows = drawn.map(([partitions, session], i) => picture(`n${i + 10}`, partitions, `session:${session}`));
        const edges = ties.map(
          ([a, kind, b, firm]): EdgeRow => [rows[a]!.id, kind, rows[b]!.id, firm ? 'CONFIRMED' : 'PENDING'],
        );
        let group = drawn.map(([, session]) => session);
        for (const [a, kind, b, firm] of ties) {
          if (kind === 'COPY' && firm) group = group.map((each) => (each === group[a] ? group[b]! : each));
        }
        const seats = drawn.flatMap(([partitions], i) =>
          partitions.map((name) => ({ i, name, rank: names.indexOf(name) })),
        );
        const touch = (x: number, y: number, firm: boolean) =>
          ties.some(
            ([a, , b, is]) => is === firm && [group[a], group[b]].sort().join() === [group[x], group[y]].sort().join(),
          );
        const earlier = ({ rank }: { rank: number }) => seats.filter((seat) => seat.rank < rank);
        const leaked = seats.filter((seat) =>
          earlier(seat).some(({ i }) => group[i] === group[seat.i] || touch(i, seat.i, true)),
        );
        const isOpen = seats.some((seat) => earlier(seat).some(({ i }) => touch(i, seat.i, false)));
        const overlaps = names.flatMap((a, rank) =>
          names.slice(rank + 1).flatMap((b) => {
            const inA = new Set(seats.filter(({ name }) => name === a).map(({ i }) => group[i]));
            const shared = seats.filter(({ name, i }) => name === b && inA.has(group[i])).map(({ i }) => group[i]);
            return shared.length > 0 ? [{ a, b, groups: new Set(shared).size, assets: shared.length }] : [];
          }),
        );

        const expected = {
          verdict: leaked.length > 0 ? 'leaking' : isOpen ? 'unresolved' : 'clean',
          overlaps,
          leaked: leaked.map(({ i, name }) => ({ id: rows[i]!.id, partition: name })),
        };
        for (const verdictOnly of [false, true]) {
          expect(auditOf({ rows, edges, split: { state: 'DRAFT' } }, { verdictOnly })).toMatchObject(expected);
        }
      }),
      { seed: 7, numRuns: 200 },
    );
  });

  it('keeps findings bounded while the leaked list is complete', () => {
    const keyed = (i: number) => ({ links: [`identity:${i}`] });
    const audit = auditOf({ rows: [...many('train', 5_000, keyed), ...many('test', 5_000, keyed)] });

    expect(audit.leaked).toHaveLength(5_000);
    expect(JSON.stringify(audit.findings).length).toBeLessThan(30_000);
  });
});

describe('frame adjacency', () => {
  const frames = (partition: string, recording: string, numbers: number[]) =>
    many(
      partition,
      numbers.length,
      (i) => ({ links: [`recording:${recording}`], at: { frame: numbers[i] } }),
      recording,
    );

  it('counts evaluation frames within each reach, and recordings by side', () => {
    const rows = [
      ...frames('train', 'r', [100]),
      ...frames('test', 'r', [99, 102, 105, 106]),
      ...frames('test', 's', [100]),
    ];

    expect(findingOf({ rows }, 'frame-adjacency')?.evidence.figures).toEqual({
      assets: 5,
      within1: 1,
      within2: 2,
      withinK: 3,
      k: 5,
      recordingsOnBothSides: 1,
      recordingsOnlyInEvaluation: 1,
    });
  });

  it('places a crop of a still of a clip in the recording, by seconds', () => {
    const rows: Row[] = [
      { id: 'clip', type: 'CLIP', links: ['recording:r'], at: { start: 60, end: 70 } },
      { id: 'still', type: 'FRAME', links: ['derived_from:clip'], at: { start: 9 } },
      { id: 'crop', in: 'test', links: ['derived_from:still'] },
      { id: 'next', in: 'train', type: 'CLIP', links: ['recording:r'], at: { start: 70.5, end: 80 } },
    ];

    expect(findingOf({ rows, claim: 'files' }, 'frame-adjacency')?.evidence).toMatchObject({
      figures: { within1: 0, within2: 1 },
      pairs: [{ a: { id: 'next' }, b: { id: 'crop' }, relation: '1.5 seconds apart in one recording' }],
    });
  });

  it('finds the gap that a look at every span finds', () => {
    const span = fc.tuple(fc.nat(50), fc.nat(9)).map(([start, length]): Span => [start, start + length]);
    fc.assert(
      fc.property(fc.array(span, { minLength: 1 }), span, (spans, [start, end]) => {
        const gaps = spans.map(([from, to]) => Math.max(0, from - end, start - to));
        expect(gapFinder([...spans])([start, end])).toBe(Math.min(...gaps));
      }),
      { seed: 1 },
    );
  });
});

describe('label checks', () => {
  it("gives the textbook Cohen's kappa", () => {
    const rated = (count: number, x: string, y: string) =>
      many(
        'train',
        count,
        () => ({
          labellings: [
            { annotator: 'y', labels: [y] },
            { annotator: 'x', labels: [x] },
          ],
        }),
        x + y,
      );
    const rows = [
      ...rated(20, 'yes', 'yes'),
      ...rated(5, 'yes', 'no'),
      ...rated(10, 'no', 'yes'),
      ...rated(15, 'no', 'no'),
    ];

    expect(findingOf({ rows: [...rows, PAIR[1]!] }, 'label-agreement')?.evidence.table?.rows).toEqual([
      ['no', '70%', 0.4],
      ['yes', '70%', 0.4],
    ]);
  });

  it('finds one class of several that an unusual image size gives away', () => {
    const sized = (i: number): Partial<Row> => ({
      ...SCANNED,
      labels: [`class${i % 4}`],
      scan: { ...SCANNED.scan, width: i % 4 === 0 ? 100 + i : 512 },
    });

    expect(findingOf({ rows: [...many('train', 80, sized), ...many('test', 4, sized)] }, 'shortcut')?.summary).toMatch(
      /^The image size alone largely predicts "class0",/,
    );
  });

  it('finds a shortcut that holds in training, where the test set comes from elsewhere', () => {
    const scanner = (i: number, isOdd: boolean): Partial<Row> => ({
      labels: [`class${i % 4}`],
      attributes: { scanner: isOdd ? 'odd' : 'usual' },
    });
    const rows = [...many('train', 80, (i) => scanner(i, i % 4 === 0)), ...many('test', 40, (i) => scanner(i, true))];

    expect(findingOf({ rows }, 'shortcut')?.summary).toMatch(/predicts "class0", and gets 50% of training labels/);
  });

  it('flags labels given sooner than they take to settle', () => {
    const rows = PAIR.map((row, i) => ({ ...row, capturedAt: '2024-01-01', labelledAt: `2024-0${i + 1}-05` }));

    expect(findingOf({ rows, maturityDays: 30 }, 'label-maturity')?.assets).toEqual(['a']);
  });
});
