import { groupBy } from '../../model/batches.js';
import type { Link, LinkKey } from '../../model/link.js';
import { Columns, flatProperties } from './columns.js';
import { ownKind, typeOf } from './link-types.js';
import { matchNode } from './scope.js';
import type { Run } from './server.js';

const KEY_FIELDS: Record<string, (link: LinkKey) => unknown> = {
  from: ({ from }) => from,
  to: ({ to }) => to,
  kind: ({ kind }) => ownKind(kind),
  collection: ({ origin }) => origin.collection,
};

const KEYS = new Columns(KEY_FIELDS);

const NEW = new Columns<Link>({
  ...KEY_FIELDS,
  status: ({ status }) => status,
  origin: ({ origin }) => origin.type,
  source: ({ origin }) => origin.source,
  row: ({ row }) => row,
  detail: ({ detail }) => detail && flatProperties(detail),
});

const { value } = Columns;

/** Matches as `link` the standing link with key `i`. */
function matchStanding(type: string): string {
  const same = (name: string): string => `coalesce(link.${name}, false) = coalesce(${value(name)}, false)`;
  return `${matchNode('a', value('from'))} WITH i, a MATCH (a)-[link:${type}]->(b)
    WHERE b.uid - $base = ${value('to')} AND link.retired IS NULL AND ${same('kind')} AND ${same('collection')}`;
}

export async function retireLinks(run: Run, revision: bigint, links: readonly LinkKey[]): Promise<void> {
  for (const [type, typed] of groupBy(links, ({ kind }) => typeOf(kind))) {
    await run(`${Columns.UNWIND} ${matchStanding(type)} AND link.added < $revision SET link.retired = $revision`, {
      ...KEYS.parametersOf(typed),
      revision,
    });
  }
}

export async function createLinks(run: Run, revision: bigint, links: readonly Link[]): Promise<void> {
  // A transaction is atomic, so its first link tells whether it has arrived before.
  const [isRepeat] = await run(
    `${Columns.UNWIND} ${matchStanding(typeOf(links[0]!.kind))} RETURN true`,
    KEYS.parametersOf(links.slice(0, 1)),
  );
  if (isRepeat) return;
  const properties = ['status', 'origin', 'source', 'collection', 'kind'].map((name) => `${name}: ${value(name)}`);
  for (const [type, typed] of groupBy(links, ({ kind }) => typeOf(kind))) {
    // Most links have no detail, and the extra clause makes Neo4j hold every row before it goes on.
    for (const [hasDetail, alike] of groupBy(typed, ({ detail }) => detail !== undefined)) {
      await run(
        `${Columns.UNWIND} ${matchNode('a', value('from'))} WITH i, a ${matchNode('b', value('to'))}
          CREATE (a)-[link:${type} {added: $revision, ${properties.join()}, row: toInteger(${value('row')})}]->(b)
          ${hasDetail ? `SET link += ${value('detail')}` : ''}`,
        { ...NEW.parametersOf(alike), revision },
      );
    }
  }
}
