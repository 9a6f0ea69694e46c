// What is asked of a few assets, through each door that offers it. `round` counts the askings, and varies the assets.
import type { Catalog } from '../../../src/index.js';
import { assetIdAt } from '../lineage-table.js';
import { BARE_MEMBERSHIP, BARE_WHY } from './bare-cypher.js';
import type { Inputs, Pair } from './inputs.js';
import type { Served } from './served.js';
import { SPLIT, type Unseen } from './subjects.js';

const BULK = 10_000;

export interface Question<Input = never> {
  name: string;
  /** How often it is timed, after as many askings to warm up. */
  rounds: number;
  /** It reads a group that grows with the catalog, so its time may too. */
  grows?: true;
  inputOf(inputs: Inputs, round: number): Input;
  cli?(input: Input): string[];
  library?(unseen: Unseen, catalog: Catalog, input: Input): Promise<unknown>;
  graphql(server: Served, input: Input): Promise<unknown>;
  /** Its input is the asset IDs. */
  cypher?: string;
}

const question = <Input>(asked: Question<Input>): Question<unknown> => asked;
const pick = <Item>(items: readonly Item[], round: number): Item => items[round % items.length]!;
const usualPair = ({ usual }: Inputs, round: number): Pair => pick(usual, round);
const usualAsset = (inputs: Inputs, round: number): string => usualPair(inputs, round)[1];

const STEPS = 'sameGroup steps { from { id } to { id } sentence }';
const EXPLANATION = `${STEPS} sentence groupOfA other { sentence } wouldJoin { sentence }`;

function why(
  name: string,
  inputOf: Question<Pair>['inputOf'],
  more: Partial<Question<Pair>>,
  fields = STEPS,
): Question<unknown> {
  return question<Pair>({
    name,
    rounds: 100,
    inputOf,
    cli: (pair) => ['why', ...pair],
    library: (unseen, catalog, pair) => unseen.why(catalog, ...pair),
    graphql: ({ ask }, [a, b]) => ask(`query ($a: ID!, $b: ID!) { why(a: $a, b: $b) { ${fields} } }`, { a, b }),
    cypher: BARE_WHY,
    ...more,
  });
}

function page(name: string, selection: string, more: Partial<Question<null>> = {}): Question<unknown> {
  return question({
    name: `page of ${name}`,
    rounds: 40,
    inputOf: () => null,
    graphql: ({ ask }) => ask(`{ ${selection} }`),
    ...more,
  });
}

export const QUESTIONS: Question<unknown>[] = [
  question({
    name: 'membership',
    rounds: 5,
    inputOf: ({ assets }, round) => Array.from({ length: BULK }, (_, i) => assetIdAt((round + i * 7_919) % assets)),
    library: ({ groupsOf }, catalog, ids) => groupsOf(catalog, ids),
    graphql: ({ ask }, ids) =>
      ask(`query ($ids: [ID!]!) { membership(ids: $ids, split: "${SPLIT}") { groups partitions } }`, { ids }),
    cypher: BARE_MEMBERSHIP,
  }),
  why('why', usualPair, { rounds: 300 }),
  why('why with its summary', usualPair, { cli: undefined, library: undefined }, EXPLANATION),
  why('why in the recording', (_, round) => [assetIdAt(round), assetIdAt(round + 500)], {}),
  why('why along the chain', ({ chain }) => chain, { rounds: 10, grows: true }),
  why(
    'why not',
    ({ usual, elsewhere }, round) => [pick(usual, round)[0], pick(elsewhere, round)[0]],
    { rounds: 20, cypher: undefined },
    EXPLANATION,
  ),
  question({
    name: 'why in the split',
    rounds: 30,
    inputOf: usualAsset,
    cli: (id) => ['why', id, '--split', SPLIT],
    library: ({ whyPlaced }, catalog, id) => whyPlaced(catalog, id, SPLIT),
    graphql: ({ ask }, id) =>
      ask(
        `query ($id: ID!) { whyPlaced(asset: $id, split: "${SPLIT}") { sentence reasons { sentence } changes { sentence } } }`,
        { id },
      ),
  }),
  question({
    name: 'lineage',
    rounds: 40,
    inputOf: usualAsset,
    cli: (id) => ['lineage', id],
    library: ({ lineage }, catalog, id) => lineage(catalog, id),
    graphql: ({ ask }, id) =>
      ask('query ($id: ID!) { lineage(id: $id) { ancestors { depth } descendants { depth } } }', { id }),
  }),
  question({
    name: 'one group',
    rounds: 40,
    inputOf: usualAsset,
    cli: (id) => ['groups', id],
    library: ({ describeGroup }, catalog, id) => describeGroup(catalog, id),
    graphql: ({ ask }, id) =>
      ask('query ($id: ID!) { asset(id: $id) { group { id flags assets { nodes { id } } } } }', { id }),
  }),
  page('assets', 'assets(filter: {present: true}) { totalCount nodes { id } }'),
  page('assets of a rare label', 'assets(filter: {label: "class19"}) { nodes { id } }'),
  page('entities', 'entities(filter: {kind: "session"}) { totalCount nodes { id } }'),
  page('groups', 'groups { totalCount nodes { id size } }'),
  page('placements', `split(name: "${SPLIT}") { placements(partition: "test") { totalCount nodes { asset { id } } } }`),
  page('pending edges', 'edges(filter: {statuses: [PENDING]}) { totalCount nodes { id a { id } b { id } } }', {
    cli: () => ['edges', '--status', 'pending', '--limit', '50'],
    library: ({ listEdges }, catalog) => listEdges(catalog, { statuses: ['PENDING'], limit: 50 }).next(),
  }),
  page('the review queue', 'reviewQueue { nodes { edge { id } } }', {
    rounds: 10,
    cli: () => ['queue'],
    library: ({ reviewQueue }, catalog) => reviewQueue(catalog),
  }),
  page('the frames of the recording', 'entity(id: "recording:r0") { members { nodes { id } } }', {
    rounds: 5,
    grows: true,
  }),
  question({
    name: 'review and regroup',
    rounds: 20,
    // Each edge is accepted and then rejected, so two groups merge and divide, and all ends as it began.
    inputOf: ({ reviewed, usual }, round) => ({
      subject: pick(reviewed, round >> 1),
      verdict: round % 2 === 0 ? ('accept' as const) : ('reject' as const),
      ids: [usual[(round >> 1) % reviewed.length]![0]],
    }),
    cli: ({ subject, verdict }) => ['review', subject, verdict, '--reviewer', 'benchmark'],
    async library({ review, groupsOf }, catalog, { subject, verdict, ids }) {
      await review(catalog, [{ subject, verdict }], { reviewer: 'benchmark' });
      await groupsOf(catalog, ids);
    },
    async graphql({ ask }, { subject, verdict, ids }) {
      const reviews = [{ subject, verdict: verdict.toUpperCase() }];
      await ask(
        'mutation ($reviews: [ReviewInput!]!) { reviewsSubmit(reviews: $reviews) { userErrors { message } } }',
        { reviews },
      );
      await ask('query ($ids: [ID!]!) { membership(ids: $ids) { groups } }', { ids });
    },
  }),
];
