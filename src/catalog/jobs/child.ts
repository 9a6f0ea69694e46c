// The program that `runInChild` starts: it takes one order, reports on it, and ends.
import { hideIdentities } from '../access/hide-identities.js';
import { MediaRoots } from '../access/media-roots.js';
import { openCatalog } from '../core/catalog.js';
import { failureOf, type Order, type Report } from './messages.js';
import { runTask } from './tasks.js';

const PROGRESS_INTERVAL_MS = 100;

async function carryOut(order: Order, signal: AbortSignal): Promise<unknown> {
  const catalog = await openCatalog(order.location);
  const confined = new MediaRoots(order.mediaRoots).confine(catalog);
  let [stage, reportedAt] = ['', 0];
  try {
    return await runTask(
      {
        catalog: order.hideIdentities ? hideIdentities(confined) : confined,
        output: process.stdout,
        job: {
          signal,
          onProgress(progress) {
            if (progress.stage === stage && performance.now() - reportedAt < PROGRESS_INTERVAL_MS) return;
            [stage, reportedAt] = [progress.stage, performance.now()];
            process.send!({ progress } satisfies Report);
          },
        },
      },
      order.call,
    );
  } finally {
    await catalog.close();
  }
}

process.once('message', async (order: Order) => {
  const stop = new AbortController();
  process.once('message', () => stop.abort());
  const report: Report = await carryOut(order, stop.signal).then(
    (result) => ({ result }),
    (error) => ({ failure: failureOf(error) }),
  );
  process.send!(report, () => process.stdout.write('', () => process.exit()));
});

// The server has died, and whichever starts next will take the job over.
process.on('disconnect', () => process.exit(1));
