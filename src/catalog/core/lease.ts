import { randomUUID } from 'node:crypto';
import { readlinkSync } from 'node:fs';
import { hostname } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { UserError } from '../../model/errors.js';
import type { GraphStore, Lease } from '../../stores/graph-store.js';

const LEASE_TTL_MS = 60_000;
const RENEWAL_INTERVAL_MS = LEASE_TTL_MS / 4;
const LONGEST_WAIT_MS = 10 * 60_000;
const LONGEST_PAUSE_MS = 250;

/** Containers can share a host name and not their process IDs, so on Linux the namespace is part of the name. */
const MACHINE = process.platform === 'linux' ? `${hostname()}/${readlinkSync('/proc/self/ns/pid')}` : hostname();

/** Runs `work` as the only holder of the lease, waiting for its turn first. */
export async function withLease<Result>(
  graph: GraphStore,
  name: Lease['name'],
  work: (lease: Lease) => Promise<Result>,
  signal?: AbortSignal,
): Promise<Result> {
  const lease = { name, holder: `${MACHINE} ${process.pid} ${randomUUID()}`, ttlMs: LEASE_TTL_MS };
  await acquire(graph, lease, signal);
  // A failed renewal needs no handling here: the next write finds that the lease is lost.
  const renewal = setInterval(() => graph.renewLease(lease).catch(() => {}), RENEWAL_INTERVAL_MS).unref();
  try {
    return await work(lease);
  } finally {
    clearInterval(renewal);
    // An unreleased lease expires, and this failure must not hide the work's own outcome.
    await graph.releaseLease(lease).catch(() => {});
  }
}

async function acquire(graph: GraphStore, lease: Lease, signal?: AbortSignal): Promise<void> {
  const deadline = Date.now() + LONGEST_WAIT_MS;
  for (let pauseMs = 2; ; pauseMs = Math.min(pauseMs * 2, LONGEST_PAUSE_MS)) {
    let holder = await graph.acquireLease(lease);
    if (holder !== lease.holder && hasDied(holder)) holder = await graph.acquireLease(lease, holder);
    if (holder === lease.holder) return;
    if (Date.now() > deadline) {
      const [machine, pid] = holder.split(' ');
      throw new UserError(
        'CATALOG_BUSY',
        `Process ${pid} on ${machine?.split('/')[0]} has been writing to this catalog for over ten minutes.`,
        'Try again when it has finished. Nothing was changed.',
      );
    }
    await sleep(pauseMs, undefined, { signal });
  }
}

/** A writer that was killed on this machine need not be waited for. Elsewhere, its lease has to expire. */
function hasDied(holder: string): boolean {
  const [machine, pid] = holder.split(' ');
  if (machine !== MACHINE) return false;
  try {
    process.kill(Number(pid), 0);
    return false;
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'ESRCH';
  }
}
