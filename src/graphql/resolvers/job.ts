import { Ctx, ID, Resolver } from 'type-graphql';
import { addJob, type JobCall } from '../../catalog/jobs/add-job.js';
import { cancelJob, findJob, listJobs } from '../../catalog/jobs/jobs.js';
import type { Job, JobState } from '../../model/job.js';
import type { RequestContext } from '../context.js';
import { arg, mutation, objectType, optional, optionalArg, query, splitArg } from '../decorators.js';
import { type Connection, type PageArgs, pageArgs, sliceOf } from '../paging.js';
import { mutate, Payload } from '../payload.js';
import { AuditInput } from '../types/audit.js';
import { IngestInput, JobConnection, JobStateEnum, JobType } from '../types/job.js';
import { recordOf, SplitInput, splitOptionsOf } from '../types/split-input.js';

@objectType('JobPayload', 'The outcome of starting or cancelling a job.')
class JobPayload extends Payload {
  @optional(JobType, 'The job. Ask for it by its ID to follow it.') job?: JobType;
}

@Resolver()
export class JobResolver {
  @query(JobType, 'One job. Null when there is none with that ID.', { nullable: true, role: 'reviewer' })
  job(@arg('id', ID, 'Its ID.') id: string, @Ctx() { catalog }: RequestContext): Promise<Job | undefined> {
    return findJob(catalog, id);
  }

  @query(JobConnection, 'The unfinished jobs and the last 100 others, newest first.', { role: 'reviewer' })
  async jobs(
    @optionalArg('states', [JobStateEnum], 'Only in these states.') states: JobState[] | undefined,
    @pageArgs() page: PageArgs,
    @Ctx() { catalog }: RequestContext,
  ): Promise<Connection<Job>> {
    const jobs = (await listJobs(catalog)).filter(({ state }) => states?.includes(state) ?? true);
    return sliceOf('jobs', jobs.reverse(), page, ({ id }) => id);
  }

  @query([String], 'The only folders that this server reads files under.', { role: 'admin' })
  mediaRoots(@Ctx() { backend }: RequestContext): readonly string[] {
    return backend.mediaRoots.folders;
  }

  @mutation(JobPayload, 'admin', "Queues the ingest of a folder, dataset or table on the server's disk.")
  ingestStart(
    @arg('path', String, 'Under a media root. A relative path starts at the first.') path: string,
    @optionalArg('options', IngestInput, 'How to read it.') { table, map, ...options }: IngestInput = {},
    @Ctx() context: RequestContext,
  ): Promise<Payload> {
    const { mediaRoots } = context.backend;
    return start(context, () => [
      'ingestJob',
      mediaRoots.admit(path),
      {
        ...options,
        table: table && mediaRoots.admit(table),
        map: map && recordOf(map.map(({ field, column }) => [field, column])),
      },
    ]);
  }

  @mutation(JobPayload, 'admin', 'Queues a scan of what is unscanned.')
  scanStart(@Ctx() context: RequestContext): Promise<Payload> {
    return start(context, () => ['scanJob']);
  }

  @mutation(JobPayload, 'admin', 'Queues what `splitCreate` does.')
  splitStart(
    @arg('name', String, "The split's name.") name: string,
    @optionalArg('options', SplitInput, 'By default, a balanced 80/10/10 split.') input: SplitInput = {},
    @Ctx() context: RequestContext,
  ): Promise<Payload> {
    return start(context, () => ['splitJob', name, splitOptionsOf(input)]);
  }

  @mutation(JobPayload, 'admin', 'Queues a scan of what is unscanned, and then an audit.')
  auditStart(
    @splitArg() split: string,
    @optionalArg('options', AuditInput, 'By default nothing is waived.') options: AuditInput = {},
    @Ctx() context: RequestContext,
  ): Promise<Payload> {
    return start(context, () => ['auditJob', split, options]);
  }

  @mutation(JobPayload, 'admin', 'Stops a job within seconds. What it has published stays.')
  jobCancel(@arg('id', ID, 'Its ID.') id: string, @Ctx() context: RequestContext): Promise<Payload> {
    return mutate(context, async () => ({ job: await cancelJob(context.catalog, id) }));
  }
}

function start(context: RequestContext, call: () => JobCall): Promise<Payload> {
  return mutate(context, async () => {
    const job = await addJob(context.catalog, call(), context.viewer.name);
    context.backend.wakeJobs();
    return { job };
  });
}
