import { ShieldAlert, ShieldCheck, ShieldQuestion } from 'lucide-react';
import type { ReactNode } from 'react';
import type { AuditQuery, Verdict } from '../api/generated.js';
import { inWords } from '../ui/names.js';
import type { Tone } from '../ui/page.js';

export type Audit = AuditQuery['audit'];

const LOOKS: Record<Verdict, [Tone, ReactNode]> = {
  CLEAN: ['good', <ShieldCheck key="clean" />],
  LEAKING: ['bad', <ShieldAlert key="leaking" />],
  UNRESOLVED: ['warn', <ShieldQuestion key="unresolved" />],
};

export function VerdictBanner({ audit, children }: { audit: Audit; children?: ReactNode }): ReactNode {
  const [tone, icon] = LOOKS[audit.verdict];
  return (
    <section className="verdict" aria-label="Verdict">
      <span className={`verdict-sign ${tone}`}>{icon}</span>
      <div className="grow">
        <h2 className={`${tone}-text`}>{inWords(audit.verdict)}</h2>
        <p className="lead sentence">{audit.headline.replace(`${inWords(audit.verdict)}: `, '')}</p>
        <p className="muted">
          {audit.split.id} at revision {audit.revision}, tested against the claim “{audit.claim.name}”, which says:{' '}
          <em>{audit.claim.description}</em>
        </p>
      </div>
      {children && <div className="row">{children}</div>}
    </section>
  );
}
