import { describe, expect, it } from '@jest/globals';
import { auditSplit } from '../../src/catalog/audit/audit.js';
import { aClinic, clinicAssets, patientKey } from './clinic.js';

describe('audit', () => {
  const AUDIT = `query ($options: AuditInput) { audit(split: "clinic", options: $options) {
    verdict headline waivers split { id } overlaps { a b groups assets } partitions { name leaked }
    leaked { totalCount nodes { id partition asset { labels } } } labels { nodes { label assets leaked } }
    skipped { totalCount } coverage { field share } checks { check outcome } detectors { method } next { args }
    findings {
      check severity summary waived assets { nodes { id } } figures { name value } table { columns rows }
      pairs { a { id } b { asset { id } } relation edge { id a { id } review { verdict } } }
    }
    leaks: findings(severities: [LEAK], checks: ["shared-group"]) { check }
  } }`;

  // The larger one is audited in another process.
  it.each([8, 1_700])('gives what the library gives, for %i patients', async (patients) => {
    const { ask, catalog, edge } = await aClinic(patients);
    const expected = await auditSplit(catalog, 'clinic');
    const { audit } = await ask(AUDIT);
    expect(audit).toMatchObject({ verdict: 'LEAKING', headline: expected.headline, overlaps: expected.overlaps });
    expect(audit.leaked.nodes).toEqual([{ id: 'p0-crop', partition: 'test', asset: { labels: ['even'] } }]);
    expect(audit.findings.map(({ summary }) => summary)).toEqual(expected.findings.map(({ summary }) => summary));
    expect(audit.leaks).toEqual([{ check: 'shared-group' }]);
    const [pair] = audit.findings.find(({ check }) => check === 'pending-copy').pairs;
    expect(pair.edge).toEqual({ id: edge, a: { id: pair.a.id }, review: null });
  });

  it('never gives a kept answer after the catalog has changed', async () => {
    const { ask, edge } = await aClinic();
    await ask('mutation { linksRemove(links: [{from: "p0-crop", to: "p0-0"}]) { revision } }');
    expect((await ask(AUDIT)).audit.verdict).toBe('UNRESOLVED');
    const allow = ['pending-copy', 'missing-identity'];
    expect((await ask(AUDIT, { options: { allow } })).audit).toMatchObject({ verdict: 'CLEAN' });
    await ask(`mutation { reviewsSubmit(reviews: [{subject: "${edge}", verdict: ACCEPT}]) { revision } }`);
    expect((await ask(AUDIT, { options: { allow } })).audit.verdict).toBe('LEAKING');
  });

  it('flags a recorded use, and states it in the card', async () => {
    const { ask } = await aClinic();
    const { useRecord } = await ask(`mutation {
      useRecord(split: "clinic", use: {action: FIT, what: "scaler", partitions: ["test"], seed: 7}) { use { seed } }
    }`);
    expect(useRecord.use).toEqual({ seed: '7' });
    const { uses, audit, datasetCard } = await ask(`{
      uses(split: "clinic") { nodes { action what partitions } }
      audit(split: "clinic") { findings { summary } }
      datasetCard(split: "clinic", task: "Telling odd from even.")
    }`);
    expect(uses.nodes).toEqual([{ action: 'FIT', what: 'scaler', partitions: ['test'] }]);
    expect(JSON.stringify(audit)).toContain('scaler');
    expect(datasetCard).toContain('Telling odd from even');
  });
});

describe('score', () => {
  it('tells the score on leaked assets from that on clean ones', async () => {
    const { ask } = await aClinic();
    const predictions = clinicAssets(8)
      .filter(({ partition }) => partition === 'test')
      .map(({ id }) => ({ id, prediction: 'even', metrics: [{ name: 'iou', value: 0.5 }] }));
    const { score } = await ask(
      `query ($predictions: [PredictionInput!]!) {
        score(split: "clinic", predictions: $predictions, options: {by: ["class"], resamples: 20}) {
          leaked { assets metrics { metric value } } clean { assets metrics { metric value low } }
          inflation { metric value } slices { nodes { value all { assets } } }
        }
      }`,
      { predictions },
    );
    expect(score.leaked.metrics).toContainEqual({ metric: 'accuracy', value: 1 });
    expect(score.clean.metrics).toContainEqual({ metric: 'iou', value: 0.5, low: 0.5 });
    expect(score.inflation.find(({ metric }) => metric === 'accuracy').value).toBeCloseTo(1 / 7);
    expect(score.slices.nodes).toContainEqual({ value: 'odd', all: { assets: 6 } });
  });
});

describe('forget', () => {
  it('leaves nothing of an identity in any answer, kept or past, and keeps the groups', async () => {
    const { ask } = await aClinic();
    const everything = `query @at(revision: 2) {
      assets { nodes { id identities { key } group { size } } }
      audit(split: "clinic") { findings { summary pairs { relation } table { rows } assets { nodes { id } } } }
    }`;
    const forget = (dryRun: boolean) =>
      ask(
        `mutation { forget(names: ["identity:${patientKey(0)}"], dryRun: ${dryRun}) { assets userErrors { code } } }`,
      );
    expect((await forget(true)).forget).toEqual({ assets: ['p0-0', 'p0-1', 'p0-crop'], userErrors: [] });
    expect(JSON.stringify(await ask(everything))).toContain(patientKey(0));
    await forget(false);
    const after = await ask(everything);
    expect(JSON.stringify(after)).not.toMatch(new RegExp(`${patientKey(0)}|p0-`));
    expect(after.assets.nodes[0].group.size).toBe(3);
  });
});
