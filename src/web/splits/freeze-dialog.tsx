import { type ReactNode, useState } from 'react';
import { FreezeDocument, type SplitHeadFragment } from '../api/generated.js';
import { useAction } from '../api/hooks.js';
import { useAudit } from '../overview/use-audit.js';
import { VerdictBanner } from '../overview/verdict.js';
import { Dialog, DialogActions } from '../ui/controls.js';
import { To } from '../ui/links.js';
import { Failure, Loaded } from '../ui/states.js';

/** Shows the audit that a freeze must pass, and has each unresolved check waived by name. */
export function FreezeDialog({
  split: { id },
  onClose,
}: {
  split: SplitHeadFragment;
  onClose: (warnings?: string[]) => void;
}): ReactNode {
  const query = useAudit(id);
  const freeze = useAction(FreezeDocument);
  const [allow, setAllow] = useState<string[]>([]);
  const audit = query.data?.audit;
  const open =
    audit?.verdict === 'UNRESOLVED' ? audit.findings.filter(({ severity }) => severity === 'UNRESOLVED') : [];
  const checks = [...new Set(open.map(({ check }) => check))];
  const isReady = audit && audit.verdict !== 'LEAKING' && checks.every((check) => allow.includes(check));
  return (
    <Dialog title={`Freeze ${id}?`} onClose={() => onClose()}>
      <Loaded query={query} waiting="Auditing it first…">
        {({ audit }) => <VerdictBanner audit={audit} />}
      </Loaded>
      {checks.map((check) => (
        <label key={check} className="waiver row">
          <input
            type="checkbox"
            checked={allow.includes(check)}
            onChange={({ target }) =>
              setAllow(target.checked ? [...allow, check] : allow.filter((each) => each !== check))
            }
          />
          <span className="grow">
            <strong className="clip">Waive {check}</strong>
            <span className="muted">
              {open.flatMap((finding) => (finding.check === check ? finding.summary : [])).join(' ')}
            </span>
          </span>
        </label>
      ))}
      {audit?.verdict === 'LEAKING' ? (
        <p>
          A split that leaks cannot be frozen.{' '}
          <To path="/splits/new" params={{ split: id, strategy: 'REPAIR' }}>
            Repair it
          </To>
        </p>
      ) : (
        <p>A frozen split never changes, and its waivers are recorded with it. Later assets go into a new version.</p>
      )}
      <Failure error={freeze.error} />
      <DialogActions
        disabled={!isReady || freeze.isPending}
        onClick={() => freeze.mutate({ name: id, allow }, { onSuccess: ({ warnings }) => onClose(warnings ?? []) })}
      >
        {freeze.isPending ? 'Freezing…' : 'Freeze for good'}
      </DialogActions>
    </Dialog>
  );
}
