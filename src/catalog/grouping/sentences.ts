import type { EdgeKind, SimilarityEdge } from '../../model/edge.js';
import { type GraphNode, isAsset } from '../../model/entity.js';
import type { Link, LinkDetail, OriginType } from '../../model/link.js';
import type { Review } from '../../model/review.js';

const LINK_VERBS = new Map([
  ['derived_from', 'is derived from'],
  ['same_as', 'is the same as'],
  ['source', 'comes from'],
  ['recording', 'is part of'],
  ['session', 'is in'],
  ['identity', 'depicts'],
  ['site', 'was taken at'],
  ['device', 'was taken with'],
  ['contributor', 'was supplied by'],
  ['scene', 'shows'],
]);

const ORIGIN_PHRASES: Record<OriginType, (source: string) => string> = {
  FILE: (source) => source,
  PATTERN: (source) => `pattern ${source}`,
  USER: (source) => `by ${source}`,
  NAME: (source) => `inferred from the name: ${source}`,
  METADATA: (source) => `inferred from metadata: ${source}`,
  SCAN: (source) => `inferred by the scan: ${source}`,
};

/** As a fact, and as a doubt. */
const EDGE_VERBS: Record<EdgeKind, [string, string]> = {
  IDENTICAL: ['are identical', 'may be identical'],
  COPY: ['are copies of one picture', 'may be copies of one picture'],
  CONTAINS: ['share part of a picture', 'may share part of a picture'],
  RELATED: ['are related', 'may be related'],
};

const FOOTAGE_VERBS = ['share footage', 'may share footage'];

/** "crop.jpg is derived from master.jpg by crop (lineage.csv, row 4)." */
export function describeLink(link: Link, from: GraphNode, to: GraphNode, review?: Review): string {
  const { kind, origin, row, status, detail = {} } = link;
  const claim = `${nameOf(from)} ${LINK_VERBS.get(kind) ?? 'belongs to'} ${nameOf(to)}${describeDetail(detail)}`;
  const source = ORIGIN_PHRASES[origin.type](origin.source) + (row === undefined ? '' : `, row ${row}`);
  const state = { CONFIRMED: undefined, PENDING: 'not confirmed', REJECTED: 'taken back' }[status];
  return sentence(claim, [review ? undefined : state, source, detail.reason, review && describeReview(review)]);
}

/** "a.jpg and b.jpg are copies of one picture: mirrored (alignment 1, score 0.97; confirmed by rule)." */
export function describeEdge(edge: SimilarityEdge, a: GraphNode, b: GraphNode, review?: Review): string {
  const verbs = edge.alignment?.time && edge.kind !== 'RELATED' ? FOOTAGE_VERBS : EDGE_VERBS[edge.kind];
  const verb = verbs[edge.status === 'CONFIRMED' ? 0 : 1];
  const score = edge.kind === 'IDENTICAL' ? '' : `, score ${edge.score.toFixed(2)}`;
  const state = review ? describeReview(review) : edge.status === 'PENDING' ? 'awaiting review' : 'confirmed by rule';
  return sentence(`${nameOf(a)} and ${nameOf(b)} ${verb}: ${edge.evidence}`, [
    `edge ${edge.id}`,
    edge.method + score,
    state,
  ]);
}

function sentence(claim: string, evidence: readonly (string | undefined)[]): string {
  return `${claim} (${evidence.filter((part) => part !== undefined).join('; ')}).`;
}

function nameOf(node: GraphNode): string {
  if (!isAsset(node)) return `${node.kind} ${node.key}`;
  return node.absent ? `${node.id} [${node.absent === 'MISSING' ? 'now missing' : 'never ingested'}]` : node.id;
}

function describeDetail({ operation, region, frame, start, end }: LinkDetail): string {
  return [
    operation === undefined ? '' : ` by ${operation}`,
    region === undefined ? '' : `, region ${region}`,
    frame === undefined ? '' : `, at frame ${frame}`,
    start === undefined ? '' : `, ${end === undefined ? 'at' : 'from'} ${start} s`,
    end === undefined ? '' : ` to ${end} s`,
  ].join('');
}

function describeReview({ verdict, reviewer, at, reason }: Review): string {
  return `${verdict}ed by ${reviewer} on ${at.slice(0, 'YYYY-MM-DD'.length)}${reason ? `: ${reason}` : ''}`;
}
