import type { Range } from './blocks.js';
import { KEYS_PER_SCOPE, type Scope, UNDO_BATCH_SIZE } from './scope.js';

/** Ranges that cover every node of the catalog, published or not, each small enough for one transaction. */
export async function nodeSpans(scope: Scope): Promise<Range[]> {
  const [last = -1] = await scope.run<number>(
    `MATCH (n:Node) USING INDEX n:Node(uid) WHERE n.uid >= $base AND n.uid < $base + ${KEYS_PER_SCOPE}
      WITH n.uid AS uid ORDER BY uid DESC LIMIT 1 RETURN uid - $base`,
  );
  const spans: Range[] = [];
  for (let start = 0; start <= last; start += UNDO_BATCH_SIZE) spans.push([start, start + UNDO_BATCH_SIZE]);
  return spans;
}
