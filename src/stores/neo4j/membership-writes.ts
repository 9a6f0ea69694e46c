import type { GraphStore, Lease, MembershipCache, MembershipChanges } from '../graph-store.js';
import { MATCH_GROUPING, matchGroup, naming, rankOf, SIZE_AT, SIZES, WITH_GROUPING } from './groupings.js';
import { nodeSpans } from './node-spans.js';
import { NEW_BASE } from './schema.js';
import { matchNode, offsetOf, type Scope } from './scope.js';
import type { Parameters, Run } from './server.js';

const NEW_SIZE = `catalog: $catalog, grouping: grouping, from: $revision, members: toInteger($sizes[i]),
  rank: ${rankOf('$sizes[i]', '$roots[i]')}`;

/** Matches as `g` the cache's groups whose roots are in `$span`. */
const MATCH_GROUP_SPAN = `${WITH_GROUPING} MATCH (g:Group) USING INDEX g:Group(uid)
  WHERE g.uid >= grouping + toInteger($span[0]) AND g.uid < grouping + toInteger($span[1])`;

export function membershipWrites(
  scope: Scope,
): Pick<GraphStore, 'undoUnstamped' | 'writeMembership' | 'stampMembership'> {
  const known = new Set<string>();
  /** In a transaction of its own, since taking a base locks out every other catalog that wants one. */
  const ensure = async (lease: Lease, { key, claim }: MembershipCache): Promise<Parameters> => {
    if (!known.has(key)) {
      await scope.under(lease, (run) =>
        run(
          `WITH EXISTS { ${MATCH_GROUPING} } AS isKnown WHERE NOT isKnown ${NEW_BASE} CREATE (:Grouping {
            catalog: $catalog, claim: $claim, key: $key, nameKey: $base + toInteger($offset), base: base, stamps: []})`,
          { ...naming(key), claim },
        ),
      );
      known.add(key);
    }
    return { ...naming(key), claim };
  };
  return {
    undoUnstamped: (lease, key) => undo(scope, lease, key),
    async writeMembership(lease, cache, revision, changes) {
      const named = { ...(await ensure(lease, cache)), revision: BigInt(revision) };
      await scope.under(lease, (run) => apply((cypher, more) => run(cypher, { ...named, ...more }), changes));
    },
    async stampMembership(lease, cache, revision) {
      const named = { ...(await ensure(lease, cache)), revision: BigInt(revision) };
      const stamp = `${MATCH_GROUPING} AND NOT $revision IN cache.stamps
        SET cache.stamps = cache.stamps + $revision REMOVE cache.hasDraft`;
      await scope.under(lease, (run) => run(stamp, named));
    },
  };
}

async function apply(run: Run, { retiredGroups, retiredMembers, groups, members }: MembershipChanges): Promise<void> {
  await run(`${MATCH_GROUPING} SET cache.hasDraft = true`);
  if (retiredGroups?.length) {
    await run(
      `${WITH_GROUPING} UNWIND $roots AS root ${matchGroup('root')} UNWIND ${SIZES} AS s
        WITH g, s WHERE s.from < $revision AND s.until IS NULL SET s.until = $revision, g.size = 0`,
      { roots: retiredGroups },
    );
  }
  if (retiredMembers?.length) {
    await run(
      `${WITH_GROUPING} UNWIND $assets AS no ${matchNode('n', 'no')} WITH n, grouping MATCH (n)-[member:MEMBER_OF]->()
        WHERE member.grouping = grouping AND member.added < $revision AND member.retired IS NULL
        SET member.retired = $revision`,
      { assets: retiredMembers },
    );
  }
  if (groups?.length) await putGroups(run, groups);
  if (members?.length) await createMembers(run, members);
}

async function putGroups(run: Run, groups: NonNullable<MembershipChanges['groups']>): Promise<void> {
  const columnsOf = (list: typeof groups): Parameters => ({
    roots: list.map(({ root }) => root),
    sizes: list.map(({ size }) => size),
  });
  const each = `${WITH_GROUPING} UNWIND range(0, size($roots) - 1) AS i`;
  const [existing] = await run<number[]>(
    `${each} ${matchGroup('$roots[i]')}
      FOREACH (_ IN CASE WHEN any(s IN ${SIZES} WHERE s.from = $revision) THEN [] ELSE [1] END |
        CREATE (g)-[:HAS_SIZE]->(:GroupSize {${NEW_SIZE}}) SET g.size = toInteger($sizes[i]))
      RETURN collect($roots[i])`,
    columnsOf(groups),
  );
  const resized = new Set(existing);
  const fresh = groups.filter(({ root }) => !resized.has(root));
  await run(
    `${each} CREATE (:Group:GroupSize {id: $ids[i], claim: $claim, size: toInteger($sizes[i]), ${NEW_SIZE},
      uid: grouping + toInteger($roots[i]), idKey: grouping + toInteger($offsets[i])})`,
    { ...columnsOf(fresh), ids: fresh.map(({ id }) => id), offsets: fresh.map(({ id }) => offsetOf(id)) },
  );
}

async function createMembers(run: Run, members: NonNullable<MembershipChanges['members']>): Promise<void> {
  const [isRepeat] = await run(
    `${WITH_GROUPING} ${matchNode('n', '$first')} WITH n, grouping MATCH (n)-[member:MEMBER_OF]->()
      WHERE member.grouping = grouping AND member.added = $revision RETURN true`,
    { first: members[0]!.asset },
  );
  if (isRepeat) return;
  await run(
    `${WITH_GROUPING} UNWIND range(0, size($assets) - 1) AS i ${matchNode('n', '$assets[i]')} ${matchGroup('$roots[i]')}
      CREATE (n)-[:MEMBER_OF {grouping: grouping, added: $revision}]->(g)`,
    { assets: members.map(({ asset }) => asset), roots: members.map(({ root }) => root) },
  );
}

async function undo(scope: Scope, lease: Lease, key: string): Promise<void> {
  const [at] = await scope.under(lease, (run) =>
    run<number>(`${MATCH_GROUPING} AND cache.hasDraft RETURN coalesce(last(cache.stamps), -1)`, naming(key)),
  );
  if (at === undefined) return;
  for (const span of await nodeSpans(scope)) {
    const parameters = { ...naming(key), at, span };
    const members = `${MATCH_GROUP_SPAN} WITH g MATCH (g)<-[member:MEMBER_OF]-() WHERE`;
    const some = 'WITH member LIMIT $limit';
    await scope.drain(lease, `${members} member.added > $at ${some} DELETE member RETURN count(*)`, parameters);
    await scope.drain(
      lease,
      `${members} member.retired > $at ${some} REMOVE member.retired RETURN count(*)`,
      parameters,
    );
    await scope.under(lease, async (run) => {
      await run(
        `${MATCH_GROUP_SPAN} WITH g, ${SIZES} AS sizes WHERE any(s IN sizes WHERE s.from > $at OR s.until > $at)
          SET g.size = coalesce(${SIZE_AT}, 0)
          FOREACH (s IN [kept IN sizes WHERE kept.until > $at] | REMOVE s.until)
          FOREACH (s IN [undone IN sizes WHERE undone.from > $at] | DETACH DELETE s)`,
        parameters,
      );
    });
  }
  await scope.under(lease, (run) => run(`${MATCH_GROUPING} REMOVE cache.hasDraft`, naming(key)));
}
