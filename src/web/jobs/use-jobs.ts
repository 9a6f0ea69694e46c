import type { UseQueryResult } from '@tanstack/react-query';
import { useEffect, useRef } from 'react';
import { type JobStatusFragment, JobsDocument, type JobsQuery } from '../api/generated.js';
import { refreshAll, useApi } from '../api/hooks.js';
import { useScope } from '../shell/scope.js';

const POLL_MS = { busy: 500, idle: 10_000 };

export function isUnfinished({ state }: JobStatusFragment): boolean {
  return state === 'QUEUED' || state === 'RUNNING';
}

/** The latest jobs, kept up to date. A reader gets none. */
export function useJobs(): UseQueryResult<JobsQuery> {
  return useApi(JobsDocument, undefined, {
    enabled: useScope().may('REVIEWER'),
    refetchInterval: ({ state }) => (state.data?.jobs.nodes.some(isUnfinished) ? POLL_MS.busy : POLL_MS.idle),
  });
}

/** Reads what is on show again whenever a job ends, whoever started it. */
export function useRefreshAfterJobs(): void {
  const ended = useJobs()
    .data?.jobs.nodes.flatMap((job) => (isUnfinished(job) ? [] : job.id))
    .join();
  const seen = useRef(ended);
  useEffect(() => {
    if (seen.current !== undefined && seen.current !== ended) refreshAll();
    seen.current = ended;
  }, [ended]);
}
