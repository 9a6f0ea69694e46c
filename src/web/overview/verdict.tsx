import { ShieldAlert, ShieldCheck, ShieldQuestion } from 'lucide-react';
import type { ReactNode } from 'react';
import type { AuditQuery, Verdict } from '../api/generated.js';
import { inWords } from '../ui/controls.js';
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
        <p className="lead">{audit.headline}</p>
        <p className="muted">
          Claim “{audit.claim.name}”, at revision {audit.revision}. {audit.claim.description}
        </p>
      </div>
      {children && <div className="row">{children}</div>}
    </section>
  );
}
