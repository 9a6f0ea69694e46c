import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, it } from '@jest/globals';
import { TOKEN_REFRESH_MS } from '../../src/catalog/access/gate.js';
import { addToken, revokeToken } from '../../src/catalog/access/tokens.js';
import { link } from '../../src/catalog/grouping/links.js';
import { putAssets } from '../../src/catalog/ingest/put-assets.js';
import { createSplit } from '../../src/catalog/splits/create-split.js';
import { type ServerOptions, startServer } from '../../src/graphql/index.js';
import { getSchema } from '../../src/graphql/schema.js';
import { groupId } from '../../src/model/group.js';
import { ROLES, type Role } from '../../src/model/role.js';
import { TOKEN } from '../../src/model/token.js';
import { aClient, aServedCatalog, aServer, send } from '../support/server.js';
import { addPendingCopies, clinicAssets, patientKey } from './clinic.js';

async function aTeam(patients = 12, options: ServerOptions = {}) {
  const catalog = await aServedCatalog();
  await putAssets(catalog, 'clinic', clinicAssets(patients));
  const [edge] = await addPendingCopies(catalog, [['p1-1', 'p3-1']]);
  const tokens = {} as Record<Role, string>;
  for (const role of ROLES) tokens[role] = (await addToken(catalog, `the ${role}`, role)).token;
  const server = await aServer(catalog, options);
  return { ...server, edge, tokens, as: (role: Role) => aClient(server.url, tokens[role]) };
}

/** Every query and mutation, under the least role that may use it. */
const OPERATIONS: Record<Role, string[]> = {
  reader: [
    'asset(id: "a") { id }',
    'assets { totalCount }',
    'assetsById(ids: []) { id }',
    'audit(split: "clinic") { verdict }',
    'calibration { advice }',
    'claims { name }',
    'collections { name }',
    'datasetCard(split: "clinic")',
    'edge(id: "e") { id }',
    'edges { totalCount }',
    'embeddingSpaces { name }',
    'entities { totalCount }',
    'entity(id: "site:x") { id }',
    'group(id: "g") { id }',
    'groups { totalCount }',
    'groupSizes { min }',
    'labelGuides { name }',
    'limits { depth }',
    'lineage(id: "p0-0") { truncated }',
    'membership(ids: []) { groups }',
    'reviewQueue { totalCount }',
    'revision',
    'revisions { totalCount }',
    'score(split: "clinic", predictions: [{id: "p3-0", prediction: "odd"}]) { unscored }',
    'split(name: "clinic") { id }',
    'splitDiff(from: "clinic", to: "clinic") { unchanged }',
    'splits { id }',
    'uses(split: "clinic") { totalCount }',
    'viewer { name }',
    'why(a: "p0-0", b: "p0-1") { sameGroup }',
    'whyPlaced(asset: "p0-0", split: "clinic") { partition }',
  ],
  reviewer: [
    'job(id: "j") { id }',
    'jobs { totalCount }',
    'splitPreview { warnings }',
    'linksAdd(links: [])',
    'linksRemove(links: [])',
    'reviewsSubmit(reviews: [])',
    'useRecord(split: "none", use: {action: FIT, what: "x"})',
  ],
  admin: [
    'mediaRoots',
    'assetsPut(collection: "c", assets: [])',
    'auditStart(split: "none")',
    'claimDefine(claim: {name: "files"})',
    'embeddingsPut(space: "s", embeddings: [{id: "nobody", vector: [1, 2]}])',
    'forget(names: [])',
    'ingestStart(path: "x")',
    'jobCancel(id: "j")',
    'labelGuideSet(name: "", guide: {classes: []})',
    'scanStart',
    'splitCreate(name: "")',
    'splitFreeze(name: "none")',
    'splitStart(name: "")',
  ],
};

const ROUTES: Record<Role, string[]> = {
  reader: ['/metrics'],
  reviewer: [
    '/preview?asset=p0-0',
    ...['manifest.jsonl', 'manifest.header.json', 'report.html'].map((file) => `/download/${file}?split=clinic`),
  ],
  admin: ['assets.jsonl', 'audit.json'].map((file) => `/download/${file}?split=clinic`),
};

const nameOf = (operation: string) => /^\w+/.exec(operation)![0];
const mutations = getSchema().getMutationType()!.getFields();
const requestFor = (operation: string) =>
  nameOf(operation) in mutations ? `mutation { ${operation} { revision } }` : `{ ${operation} }`;

describe('roles', () => {
  it('are stated here for every query and mutation', () => {
    const all = Object.keys({ ...getSchema().getQueryType()!.getFields(), ...mutations });
    expect(Object.values(OPERATIONS).flat().map(nameOf).sort()).toEqual(all.sort());
  });

  it.each([undefined, ...ROLES])('let a %s do exactly what the role allows', async (role) => {
    const team = await aTeam();
    const client = role ? team.as(role) : team;
    for (const needed of ROLES) {
      const refusal = role
        ? ROLES.indexOf(role) < ROLES.indexOf(needed)
          ? 'FORBIDDEN'
          : undefined
        : 'UNAUTHENTICATED';
      for (const operation of OPERATIONS[needed]) {
        expect([operation, await client.refusal(requestFor(operation))]).toEqual([operation, refusal]);
      }
      for (const path of ROUTES[needed]) {
        const { status } = await client.get(path);
        expect([path, { 401: 'UNAUTHENTICATED', 403: 'FORBIDDEN' }[status]]).toEqual([path, refusal]);
      }
    }
  });
});

describe('tokens', () => {
  it('are stored only as hashes', async () => {
    const { catalog, tokens } = await aTeam();
    const files = readdirSync(catalog.dir, { recursive: true }).map((name) => join(catalog.dir, String(name)));
    // Not the databases, whose locks this process would drop by closing them. Their records are read below.
    const others = files.filter((file) => statSync(file).isFile() && !file.includes('.sqlite'));
    const stored =
      JSON.stringify(await catalog.graph.listRecords(TOKEN)) + others.map((file) => readFileSync(file, 'latin1'));
    expect(stored).toContain('the admin');
    expect(stored).not.toContain(tokens.admin.slice(-20));
  });

  it('stay revoked at every revision, and the last to go shuts the server', async () => {
    const { catalog, as, refusal, url } = await aTeam();
    expect(await aClient(url, 'unseen_wrong').refusal('{ revision }')).toBe('UNAUTHENTICATED');
    for (const role of ROLES) await revokeToken(catalog, `the ${role}`);
    await sleep(TOKEN_REFRESH_MS + 50);
    expect(await as('admin').refusal('query @at(revision: 1) { revision }')).toBe('UNAUTHENTICATED');
    expect(await refusal('{ revision }')).toBe('UNAUTHENTICATED');
  });

  it('are needed before the server will be reached by any other name or address', async () => {
    const catalog = await aServedCatalog();
    for (const options of [{ host: '0.0.0.0' }, { host: '::' }, { allowedHosts: ['unseen.example'] }]) {
      await expect(startServer(catalog, { port: 0, ...options })).rejects.toMatchObject({ code: 'TOKEN_REQUIRED' });
    }
    const { as } = await aTeam(12, { allowedHosts: ['Unseen.example'] });
    const statusAt = async (host: string) =>
      (await as('reader').post('{ revision }', {}, { host, origin: `https://${host}` })).status;
    expect([await statusAt('unseen.example'), await statusAt('other.example')]).toEqual([200, 403]);
  });

  it('are traded for a cookie that scripts cannot read and other sites do not send', async () => {
    const { url, tokens, post } = await aTeam();
    const signIn = (token: string) =>
      send(`${url}/session`, { method: 'POST', headers: { authorization: `Bearer ${token}` } });
    expect((await signIn('wrong')).status).toBe(401);
    const [cookie] = (await signIn(tokens.reviewer)).headers['set-cookie'];
    expect(cookie).toMatch(/HttpOnly; SameSite=Strict/);
    const { json } = await post('{ viewer { name role } }', {}, { cookie: cookie.split(';')[0] });
    expect(json.data.viewer).toEqual({ name: 'the reviewer', role: 'REVIEWER' });
    expect((await send(`${url}/session`, { method: 'DELETE' })).headers['set-cookie'][0]).toContain('1970');
  });
});

describe('two reviewers who decide one edge at once', () => {
  const decide = (client, subject, verdict: string, expected = '') =>
    client.ask(`mutation { reviewsSubmit(reviews: [{subject: "${subject}", verdict: ${verdict} ${expected}}]) {
      userErrors { code message } outcomes { review { reviewer } replaced { reviewer } }
    } }`);

  it('get one verdict and one refusal that names the other, if they say what they saw', async () => {
    const { as, edge } = await aTeam();
    const answers = await Promise.all([
      decide(as('reviewer'), edge, 'ACCEPT', 'expectedStatus: PENDING'),
      decide(as('admin'), edge, 'REJECT', 'expectedStatus: PENDING'),
    ]);
    const [won, lost] = answers
      .map((each) => each.reviewsSubmit)
      .sort((a, b) => a.userErrors.length - b.userErrors.length);
    const message = expect.stringContaining(`by ${won.outcomes[0].review.reviewer}'s verdict`);
    expect(lost.userErrors).toEqual([{ code: 'ALREADY_DECIDED', message }]);
  });

  it('otherwise both stay on record, and the later is told whose verdict it replaced', async () => {
    const { as, edge } = await aTeam();
    const answers = await Promise.all([decide(as('reviewer'), edge, 'ACCEPT'), decide(as('admin'), edge, 'REJECT')]);
    const [first, second] = (await as('reader').ask(`{ edge(id: "${edge}") { reviews { reviewer } } }`)).edge.reviews;
    expect([first.reviewer, second.reviewer].sort()).toEqual(['the admin', 'the reviewer']);
    expect(answers.map((each) => each.reviewsSubmit.outcomes[0])).toContainEqual({ review: second, replaced: first });
  });
});

describe('identity keys', () => {
  const STEPS = '{ sentence from { id entity { key } } to { id } link { from to detail { reason } } }';
  const PLACES = [
    'asset(id: "p0-0") { identities { id key } entities { id } links STEPS }',
    'entities(first: 100, filter: {kind: "identity"}) { nodes { id links STEPS } }',
    'entities(filter: {kind: "household"}) { nodes { id } }',
    'why(a: "p0-0", b: "p3-0") { sentence steps STEPS }',
    'why(a: "p0-0", b: "p3-0", claim: "files") { wouldJoin { sentence steps STEPS } }',
    'lineage(id: "p0-crop") { ancestors STEPS }',
    `group(id: "${groupId('p0-0')}") { graph { nodes { id } } bridges { nodes { step STEPS } } }`,
    'audit(split: "clinic") { headline findings { summary remedy pairs { relation } table { rows } } }',
    'whyPlaced(asset: "p5-0", split: "hashed") { reasons { cause sentence steps STEPS } }',
    'split(name: "held") { settings { domain { test } } placements(partition: "test") { nodes { cause { id } } } }',
    'collections { warnings }',
    'score(split: "clinic", predictions: [{id: "p3-0", prediction: "odd"}], options: {by: "identity"}) { slices { nodes { value } } }',
  ].map((place) => `{ ${place.replaceAll('STEPS', STEPS)} }`);

  async function aTeamWithSecrets(patients: number) {
    const team = await aTeam(patients);
    const [from, to] = [0, 3].map((p) => `identity:${patientKey(p)}`) as [string, string];
    await link(
      team.catalog,
      [
        { from, to, reason: `${from} was renamed` },
        { from: 'p9-0', to: 'household:MRN-home' },
      ],
      { by: 'a test' },
    );
    await createSplit(team.catalog, 'hashed', { strategy: 'hash', ratios: { train: 50, test: 50 } });
    await createSplit(team.catalog, 'held', { domain: 'identity', holdOut: [patientKey(6)] });
    return team;
  }

  it('reach a reviewer, and reach a reader by no field, sentence or finding', async () => {
    const { as } = await aTeamWithSecrets(24);
    for (const query of PLACES) {
      const [seen, hidden] = [await as('reviewer').ask(query), await as('reader').ask(query)];
      if (!query.includes('warnings')) expect(JSON.stringify(seen)).toContain('MRN');
      expect(JSON.stringify(hidden)).not.toContain('MRN');
    }
  });

  it('stay hidden where a bare `sameAs` or an attribute holds them, and the audit comes out the same', async () => {
    const { as, catalog } = await aTeam();
    const attributes = (value: string) => [{ name: 'chart', value }];
    await putAssets(catalog, 'ward', [
      { id: 'w1', identities: ['new'], sameAs: ['MRN-old'], attributes: attributes('MRN-1'), partition: 'train' },
      { id: 'w2', identities: ['other'], derivedFrom: ['master'], attributes: attributes('MRN-1'), partition: 'test' },
      { id: 'w3', identities: ['other'], attributes: attributes('NA'), partition: 'test' },
    ]);
    const query = `{
      assets(filter: {collections: "ward"}) { nodes { id attributes { value } versions { asset { id attributes { value } } } } }
      absent: assets(filter: {present: false}) { nodes { id } }
      lineage(id: "w1") { ancestors ${STEPS} }
      audit(split: "ward", options: {require: "chart"}) { verdict findings { check assetCount summary table { rows } } }
    }`;
    const [seen, hidden] = [await as('reviewer').ask(query), await as('reader').ask(query)];
    expect(JSON.stringify(seen)).toMatch(/MRN-1.*"MRN-old"/);
    expect(JSON.stringify(hidden)).not.toContain('MRN');
    const outcomeOf = ({ audit }) => [
      audit.verdict,
      audit.findings.map(({ check, assetCount }) => [check, assetCount]),
    ];
    expect(outcomeOf(hidden)).toEqual(outcomeOf(seen));
    const [first, second] = hidden.assets.nodes;
    expect(first.attributes).toEqual(second.attributes);

    const { ask, post, refusal } = as('reader');
    const [{ id: standIn }, parent] = hidden.absent.nodes;
    expect(parent).toEqual({ id: 'master' });
    expect((await ask(`{ asset(id: "${standIn}") { absent } }`)).asset).toEqual({ absent: 'REFERENCED' });
    const answerTo = async (key: string) => {
      const guess = `{ asset(id: "${key}") { id } membership(ids: "${key}") { unknown }
        assets(filter: {idContains: "${key}"}) { totalCount nodes { id } } }`;
      return (await post(guess)).text.replaceAll(key, 'KEY');
    };
    expect(await answerTo('MRN-old')).toBe(await answerTo('MRN-not'));
    expect(await refusal('{ assets(filter: {idContains: "MRN", present: false}) { totalCount } }')).toBe('FORBIDDEN');
  });

  it('cannot be searched for or confirmed by a reader, who follows stand-ins instead', async () => {
    const { as } = await aTeam();
    const { ask, refusal, post } = as('reader');
    for (const kind of ['kind: "identity"', '']) {
      expect(await refusal(`{ entities(filter: {${kind} keyContains: "MRN"}) { totalCount } }`)).toBe('FORBIDDEN');
    }
    const answerTo = async (key: string) =>
      (
        await post(`{ entity(id: "identity:${key}") { id } lineage(id: "identity:${key}") { truncated } }`)
      ).text.replaceAll(key, 'KEY');
    expect(await answerTo(patientKey(0))).toBe(await answerTo('MRN9999'));
    const [{ id }] = (await ask('{ asset(id: "p2-0") { identities { id } } }')).asset.identities;
    expect((await ask(`{ entity(id: "${id}") { assets { totalCount } } }`)).entity.assets.totalCount).toBe(3);
  });
});
