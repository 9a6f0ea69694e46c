import type { NodeNo } from '../../model/asset.js';
import { type GraphNode, isAsset } from '../../model/entity.js';
import { type GraphReader, MOST_NEIGHBOUR_BONDS, type Neighbour } from '../../stores/graph-store.js';
import type { View } from './view.js';

/** A read of more nodes than this costs its rows, not its round trip. */
const MOST_STARTS = 32;
/** Relatives to bring with each read in turn: few for a usual family, and a long chain in a handful of reads. */
const REACHES = [16, 64, 256, 1_024];

type Bonds = NonNullable<Neighbour['bonds']>;

/**
 * The same view, for one question that walks a little way through the graph. On Neo4j such a walk costs its round trips
 * and little else, so each read brings along what the next ones are likely to need. What it lacks is read as usual.
 */
export function readingAhead(view: View): View {
  const { graph } = view;
  if (!graph.getNeighbourhood) return view;
  const near = new Neighbourhood(view);
  const reads: Partial<GraphReader> = {
    getNeighbourhood: undefined,
    findNodes: async (revision, kind, keys) =>
      (kind === 'asset' && (await near.numbersAt(revision, keys))) || graph.findNodes(revision, kind, keys),
    getAssets: async (revision, nos) =>
      near.nodesAt(revision, nos)?.map((node) => (isAsset(node) ? node : undefined)) ?? graph.getAssets(revision, nos),
    getEntities: async (revision, nos) =>
      near.nodesAt(revision, nos)?.map((node) => (isAsset(node) ? undefined : node)) ??
      graph.getEntities(revision, nos),
    async getLinks(revision, query) {
      const { direction, kinds, detailed } = query;
      const [asked, bonds] = [new Set(query.nodes), await near.bondsAt(revision, query.nodes)];
      if (!bonds || detailed) return graph.getLinks(revision, query);
      const endOf = ({ from, to }: Bonds['links'][number]): NodeNo =>
        direction === 'out' || (direction === 'both' && asked.has(from)) ? from : to;
      return bonds.flatMap(([no, { links }]) =>
        links.filter((link) => endOf(link) === no && (kinds?.includes(link.kind) ?? true)),
      );
    },
    async getEdgesOf(revision, assets) {
      const [asked, bonds] = [new Set(assets), await near.bondsAt(revision, assets)];
      if (!bonds) return graph.getEdgesOf(revision, assets);
      return bonds.flatMap(([no, { edges }]) => edges.filter(({ a, b }) => (asked.has(a) ? a : b) === no));
    },
    findCrowded: async (revision, nodes, most) =>
      most >= MOST_NEIGHBOUR_BONDS && (await near.bondsAt(revision, nodes))
        ? []
        : graph.findCrowded(revision, nodes, most),
  };
  return { ...view, graph: { ...graph, ...reads } };
}

/** What has been read so far. */
class Neighbourhood {
  readonly #nodes = new Map<NodeNo, GraphNode>();
  readonly #bonds = new Map<NodeNo, Bonds>();
  readonly #numbers = new Map<string, NodeNo>();
  /** By ID or number: the read that started there. */
  readonly #reads = new Map<string | NodeNo, Promise<void>>();
  #readCount = 0;

  constructor(private readonly view: View) {}

  /** Undefined where the IDs are many, or one is not found. */
  async numbersAt(revision: number, ids: readonly string[]): Promise<NodeNo[] | undefined> {
    if (revision !== this.view.at || ids.length > MOST_STARTS) return undefined;
    await this.#readAround(ids.filter((id) => !this.#numbers.has(id)));
    return ids.every((id) => this.#numbers.has(id)) ? ids.map((id) => this.#numbers.get(id)!) : undefined;
  }

  /** Undefined unless all are at hand. */
  nodesAt(revision: number, nos: readonly NodeNo[]): GraphNode[] | undefined {
    if (revision !== this.view.at || !nos.every((no) => this.#nodes.has(no))) return undefined;
    return nos.map((no) => this.#nodes.get(no)!);
  }

  /** Each node once, with its bonds. Undefined where the nodes are many, or one has many bonds. */
  async bondsAt(revision: number, nos: readonly NodeNo[]): Promise<[NodeNo, Bonds][] | undefined> {
    const missing = nos.filter((no) => !this.#bonds.has(no));
    if (revision !== this.view.at || missing.length > MOST_STARTS) return undefined;
    await this.#readAround(missing);
    if (!missing.every((no) => this.#bonds.has(no))) return undefined;
    return Array.from(new Set(nos), (no) => [no, this.#bonds.get(no)!]);
  }

  async #readAround(starts: readonly string[] | readonly NodeNo[]): Promise<void> {
    const unread = starts.filter((start) => !this.#reads.has(start)) as string[] | NodeNo[];
    if (unread.length > 0) {
      const read = this.#read(unread);
      for (const start of unread) this.#reads.set(start, read);
    }
    await Promise.all(starts.map((start) => this.#reads.get(start)));
  }

  async #read(starts: string[] | NodeNo[]): Promise<void> {
    const { graph, at } = this.view;
    const reach = REACHES[this.#readCount++] ?? REACHES.at(-1)!;
    for (const { node, bonds } of await graph.getNeighbourhood!(at, starts, Math.ceil(reach / starts.length))) {
      this.#nodes.set(node.no, node);
      if (isAsset(node)) this.#numbers.set(node.id, node.no);
      if (bonds) this.#bonds.set(node.no, bonds);
    }
  }
}
