import './jobs.css';
import type { ReactNode } from 'react';
import { formatCount } from '../../model/phrases.js';
import { ApiError } from '../api/client.js';
import { CancelJobDocument, type JobState, type JobStatusFragment } from '../api/generated.js';
import { useAction } from '../api/hooks.js';
import { useScope } from '../shell/scope.js';
import { To } from '../ui/links.js';
import { inWords } from '../ui/names.js';
import { Badge, type Tone, When } from '../ui/page.js';
import { Failure } from '../ui/states.js';
import { isUnfinished } from './use-jobs.js';

const TONES: Record<JobState, Tone> = {
  QUEUED: 'plain',
  RUNNING: 'info',
  SUCCEEDED: 'good',
  FAILED: 'bad',
  CANCELLED: 'plain',
};

/** One job: its progress while it runs, and then its result. */
export function JobLine({ job }: { job: JobStatusFragment }): ReactNode {
  const { id, kind, state, subject, createdAt, createdBy, cancelRequested, progress, result, error } = job;
  const cancel = useAction(CancelJobDocument);
  const { may } = useScope();
  return (
    <article className="stack tight job" aria-label={`${inWords(kind)} job`}>
      <div className="row">
        <Badge tone={TONES[state]}>{inWords(state)}</Badge>
        <strong>{inWords(kind)}</strong>
        <span className="grow clip">{subject}</span>
        <span className="muted number">
          {createdBy}, <When at={createdAt} />
        </span>
        {isUnfinished(job) && may('ADMIN') && (
          <button type="button" className="button" disabled={cancelRequested} onClick={() => cancel.mutate({ id })}>
            {cancelRequested ? 'Stopping…' : 'Cancel'}
          </button>
        )}
      </div>
      {state === 'RUNNING' && (
        <>
          <progress aria-label="Progress" value={progress?.total ? progress.done / progress.total : undefined} />
          <p className="muted">
            {progress ? `${progress.stage}: ${formatCount(progress.done)}` : 'Starting'}
            {progress?.total ? ` of ${formatCount(progress.total)}` : ''}
          </p>
        </>
      )}
      {result && (
        <p className="muted">
          {result.summary}{' '}
          {result.split && (
            <To path={kind === 'AUDIT' ? '/' : '/split'} params={{ split: result.split }}>
              Open {result.split}
            </To>
          )}
        </p>
      )}
      <Failure error={error ? new ApiError(error) : cancel.error} />
    </article>
  );
}
