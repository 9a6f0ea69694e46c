import { COLLECTION, type Collection } from '../../model/collection.js';
import type { DocumentType } from '../../model/document.js';
import { ENTITY_KINDS, type Entity, isAsset } from '../../model/entity.js';
import { UserError } from '../../model/errors.js';
import type { Link } from '../../model/link.js';
import { SPLIT, type Split } from '../../model/split.js';
import type { EntityFilter, GraphReader } from '../../stores/graph-store.js';
import type { Catalog } from '../core/catalog.js';
import { withReads } from '../core/with-reads.js';
import { hidingInAssets } from './hide-in-assets.js';
import { HIDDEN, nodeOfStandIn, standInFor } from './stand-ins.js';

const OPEN_KINDS = new Set<string>(['asset', 'derived_from', ...ENTITY_KINDS.filter((kind) => kind !== 'identity')]);

/**
 * The same catalog, with a stand-in such as `hidden-17` for every identity's key. Keys are replaced as they leave the
 * store, so no sentence, finding, filter or refusal that is built from it can give one away. Kinds that users named
 * count as identities, as they do in the default claim. What an asset may hold of a key is hidden too.
 */
export function hideIdentities(catalog: Catalog): Catalog {
  const { graph } = catalog;
  const hidingKeys = withReads(graph, hidingReads(graph));
  return catalog.through({ graph: withReads(hidingKeys, hidingInAssets(hidingKeys)) });
}

function isSecret(kind: string): boolean {
  return !OPEN_KINDS.has(kind);
}

function hidingReads(graph: GraphReader): Partial<GraphReader> {
  return {
    async findNodes(at, kind, keys) {
      if (!isSecret(kind)) return graph.findNodes(at, kind, keys);
      const nos = keys.map((key) => nodeOfStandIn(key) ?? -1);
      return (await graph.getEntities(at, nos)).map((entity) => (entity?.kind === kind ? entity.no : undefined));
    },
    getEntities: async (at, nos) => (await graph.getEntities(at, nos)).map((entity) => entity && hideKey(entity)),
    listEntities: async (at, filter, page) => (await graph.listEntities(at, checkFilter(filter), page)).map(hideKey),
    countEntities: async (at, filter) => graph.countEntities(at, checkFilter(filter)),
    getLinks: async (at, query) => (await graph.getLinks(at, query)).map(hideReason),
    getNeighbourhood:
      graph.getNeighbourhood &&
      (async (at, starts, reach) =>
        (await graph.getNeighbourhood!(at, starts, reach)).map(({ node, bonds }) => ({
          node: isAsset(node) ? node : hideKey(node),
          bonds: bonds && { ...bonds, links: bonds.links.map(hideReason) },
        }))),
    getDocuments: async (at, type, names) =>
      (await graph.getDocuments(at, type, names)).map((body) => body && hideInDocument(type, body)),
    listDocuments: async (at, type) => (await graph.listDocuments(at, type)).map((body) => hideInDocument(type, body)),
    getDocumentHistories: async (at, type, names) =>
      (await graph.getDocumentHistories(at, type, names)).map((versions) =>
        versions.map((version) => ({ ...version, value: hideInDocument(type, version.value) })),
      ),
  };
}

function hideKey(entity: Entity): Entity {
  return isSecret(entity.kind) ? { ...entity, key: standInFor(entity.no) } : entity;
}

/** A search would spell out a key a letter at a time. */
function checkFilter(filter: EntityFilter): EntityFilter {
  if (filter.keyContains === undefined || (filter.kind !== undefined && !isSecret(filter.kind))) return filter;
  throw new UserError(
    'FORBIDDEN',
    'Searching the keys of identities needs the reviewer role.',
    'Name another kind to search, such as session.',
  );
}

/** The reason for a link to an identity, or between two of its keys, is apt to quote them. */
function hideReason(link: Link): Link {
  if (link.detail?.reason === undefined || !isSecret(link.kind)) return link;
  const { reason, ...detail } = link.detail;
  return { ...link, detail };
}

function hideInDocument<Body>({ label }: DocumentType<Body>, body: Body): Body {
  if (label === COLLECTION.label) return hideWarnings(body as Collection) as Body;
  return label === SPLIT.label ? (hideDomains(hideSalt(body as Split)) as Body) : body;
}

/** Warnings quote cells. */
function hideWarnings(collection: Collection): Collection {
  return { ...collection, warnings: collection.warnings.map(() => 'A warning that only a reviewer may read.') };
}

/** With the salt, a guess at a key can be checked against its partition. */
function hideSalt(split: Split): Split {
  return split.settings?.hash ? { ...split, settings: { ...split.settings, hash: undefined } } : split;
}

function hideDomains(split: Split): Split {
  const { settings, partitions } = split;
  if (!settings?.domain || !isSecret(settings.domain.field)) return split;
  const { field, test, val } = settings.domain;
  return {
    ...split,
    settings: { ...settings, domain: { field, test: test?.map(() => HIDDEN), val: val?.map(() => HIDDEN) } },
    partitions: partitions.map((partition) => ({ ...partition, domain: partition.domain && HIDDEN })),
  };
}
