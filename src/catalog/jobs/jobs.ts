import type { DocumentType } from '../../model/document.js';
import { UserError } from '../../model/errors.js';
import { isFinished, JOB, type Job } from '../../model/job.js';
import type { Catalog } from '../core/catalog.js';

/** Apart from the job, which is read every second, and only until it has finished: it may list many IDs and keys. */
export const JOB_CALL: DocumentType<unknown> = { label: 'JobCall' };

export const MOST_JOBS_KEPT = 100;

/** Oldest first. */
export async function listJobs(catalog: Catalog): Promise<Job[]> {
  return (await catalog.graph.listRecords(JOB)).map(({ body }) => body);
}

export async function findJob(catalog: Catalog, id: string): Promise<Job | undefined> {
  return (await listJobs(catalog)).find((job) => job.id === id);
}

/** A queued job never starts, and a running one stops within seconds. What it has published stays. */
export async function cancelJob(catalog: Catalog, id: string): Promise<Job> {
  if (!(await findJob(catalog, id))) {
    throw new UserError('UNKNOWN_JOB', `There is no job "${id}".`, `Only the last ${MOST_JOBS_KEPT} are kept.`);
  }
  const cancelled = await changeJob(catalog, id, (job) => {
    if (isFinished(job)) throw new UserError('JOB_FINISHED', `Job ${id} has finished.`, 'There is nothing to stop.');
    return { cancelRequested: true, ...(job.state === 'QUEUED' && { state: 'CANCELLED' }) };
  });
  return cancelled!;
}

/**
 * Applies what `change` gives to the job as it stands, without losing a change that another server makes meanwhile.
 * @returns the job afterwards; undefined if it is gone or `change` gave nothing.
 */
export async function changeJob(
  catalog: Catalog,
  id: string,
  change: (job: Job, version: number) => Partial<Job> | undefined,
): Promise<Job | undefined> {
  for (;;) {
    const record = await catalog.graph.getRecord(JOB, id);
    const changes = record && change(record.body, record.version);
    if (!changes) return undefined;
    const job = { ...record.body, ...changes };
    if (isFinished(job)) job.finishedAt = new Date().toISOString();
    if (!(await catalog.graph.putRecord(JOB, id, job, record.version))) continue;
    if (isFinished(job)) await removeRecord(catalog, JOB_CALL, id);
    return job;
  }
}

/** A job's error may quote a key or a path, so erasing anything from the catalog erases these too. */
export async function eraseFinishedJobs(catalog: Catalog): Promise<void> {
  for (const { id } of (await listJobs(catalog)).filter(isFinished)) await removeRecord(catalog, JOB, id);
}

export async function removeRecord({ graph }: Catalog, type: DocumentType<unknown>, id: string): Promise<void> {
  const record = await graph.getRecord(type, id);
  if (record) await graph.putRecord(type, id, undefined, record.version);
}
