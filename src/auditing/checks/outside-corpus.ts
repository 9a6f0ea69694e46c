import { collectionsOf, type NodeNo } from '../../model/asset.js';
import { statusUnder } from '../../model/claim.js';
import type { Boundary } from '../boundary.js';
import { type Check, type Corpus, type Observation, UNTESTED } from '../check.js';
import { describeShares, MOST_PAIRS, pairOf } from '../evidence.js';
import { joined, select } from '../select.js';

/** Without the corpus's pictures nothing can be verified, so only a very close fingerprint counts. */
export const LEAST_INVENTORY_COSINE = 0.98;

/** By group root: an asset through which the corpus reaches the group, for certain or possibly. */
type Reach = Record<'certain' | 'possible', Map<NodeNo, NodeNo>>;

function reachOf(boundary: Boundary, corpus: Corpus): Reach {
  const { snapshot, rootOf, claim } = boundary;
  const reach: Reach = { certain: new Map(), possible: new Map() };
  for (const asset of snapshot.assets) {
    if (!asset) continue;
    const isInside =
      'collection' in corpus
        ? collectionsOf(asset).includes(corpus.collection)
        : asset.scan?.outcome !== 'BLANK' && corpus.listed.has(asset.no);
    if (isInside && !reach.certain.has(rootOf[asset.no]!)) reach.certain.set(rootOf[asset.no]!, asset.no);
  }
  if ('inventory' in corpus) for (const asset of corpus.lookAlikes) reach.possible.set(rootOf[asset]!, asset);

  // Edges never chain, so they extend only what was reached before any of them.
  const direct = new Set(reach.certain.keys());
  for (const edge of snapshot.edges) {
    if (edge.kind === 'RELATED' || edge.status === 'REJECTED') continue;
    const reached = statusUnder(claim, edge) === 'CONFIRMED' ? reach.certain : reach.possible;
    if (direct.has(rootOf[edge.a]!) && !direct.has(rootOf[edge.b]!)) reached.set(rootOf[edge.b]!, edge.a);
    if (direct.has(rootOf[edge.b]!) && !direct.has(rootOf[edge.a]!)) reached.set(rootOf[edge.a]!, edge.b);
  }
  for (const root of reach.certain.keys()) reach.possible.delete(root);
  return reach;
}

function observe(boundary: Boundary, corpus: Corpus): Observation[] {
  const name = 'collection' in corpus ? `the collection ${corpus.collection}` : `the inventory ${corpus.inventory}`;
  const evaluated = new Set(boundary.evaluations.map(({ partition }) => partition));
  return Object.entries(reachOf(boundary, corpus)).flatMap(([certainty, witnesses]): Observation[] => {
    const found = boundary.members.map((members, partition) =>
      evaluated.has(partition) ? select(members, (asset) => witnesses.has(boundary.rootOf[asset]!)) : [],
    );
    const assets = joined(found);
    if (assets.length === 0) return [];
    const isCertain = certainty === 'certain';
    const pairs = assets
      .map((asset) => [witnesses.get(boundary.rootOf[asset]!)!, asset] as const)
      .filter(([witness, asset]) => witness !== asset)
      .slice(0, MOST_PAIRS)
      .map(([witness, asset]) =>
        pairOf(
          boundary,
          boundary.seatOf(witness),
          boundary.seatOf(asset),
          `${isCertain ? '' : 'possibly '}tied to ${name}`,
        ),
      );
    return [
      {
        severity: 'warning',
        summary: `${isCertain ? 'In' : 'Possibly in'} ${name}, or related to something in it: ${describeShares(boundary, found)}.`,
        remedy: isCertain
          ? 'A model trained on that corpus has seen them. Keep their groups out of evaluation.'
          : 'These matches are unverified. Review them; for an inventory, that takes its pictures.',
        assets,
        pairs,
        figures: { [certainty]: assets.length },
      },
    ];
  });
}

export const outsideCorpus: Check = {
  name: 'outside-corpus',
  title: 'Overlap with an outside corpus',
  method: `Evaluation groups that reach another collection, or hold a checksum of an inventory or a fingerprint with a cosine of ${LEAST_INVENTORY_COSINE} to one of its own.`,
  run: ({ boundary, corpora }) =>
    corpora.length === 0 ? UNTESTED : corpora.flatMap((corpus) => observe(boundary, corpus)),
};
