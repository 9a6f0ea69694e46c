import { randomBytes } from 'node:crypto';
import { UserError } from '../../model/errors.js';
import { isFinished, JOB, type Job, type JobKind } from '../../model/job.js';
import type { Catalog } from '../core/catalog.js';
import { JOB_CALL, listJobs, MOST_JOBS_KEPT, removeRecord } from './jobs.js';
import type { Call } from './tasks.js';

export type JobCall = Call<`${JobKind}Job`>;

/** Queues a job for whichever of the catalog's servers is free first. Jobs run one at a time, oldest first. */
export async function addJob(catalog: Catalog, call: JobCall, createdBy: string): Promise<Job> {
  const jobs = await listJobs(catalog);
  if (jobs.filter((job) => !isFinished(job)).length >= MOST_JOBS_KEPT) {
    throw new UserError('TOO_MANY_JOBS', `${MOST_JOBS_KEPT} jobs are waiting already.`, 'Wait, or cancel some.');
  }
  // Counted, not timed, since the clocks of two servers may disagree.
  const count = Number.parseInt(jobs.at(-1)?.id.slice(1) ?? '0', 10) + 1;
  const job: Job = {
    id: `j${String(count).padStart(8, '0')}-${randomBytes(3).toString('hex')}`,
    kind: call[0].slice(0, -'Job'.length) as JobKind,
    subject: call[1],
    state: 'QUEUED',
    createdBy,
    createdAt: new Date().toISOString(),
    crashes: 0,
    cancelRequested: false,
  };
  await catalog.graph.putRecord(JOB_CALL, job.id, call, 0);
  await catalog.graph.putRecord(JOB, job.id, job, 0);
  for (const { id } of jobs.filter(isFinished).slice(0, 1 - MOST_JOBS_KEPT)) await removeRecord(catalog, JOB, id);
  return job;
}
