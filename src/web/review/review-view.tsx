import './review.css';
import { Undo2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { setParams, useParams } from '../shell/address.js';
import { Segments } from '../ui/controls.js';
import { Page } from '../ui/page.js';
import { Failure } from '../ui/states.js';
import { useKeys } from '../ui/use-keys.js';
import { Bands } from './bands.js';
import { Queue } from './queue.js';
import { useVerdicts } from './use-verdicts.js';

const TABS = [
  ['', 'Queue'],
  ['bands', 'Score bands'],
] as const;

export function ReviewView(): ReactNode {
  const { tab = '' } = useParams();
  const verdicts = useVerdicts();

  async function undo(): Promise<void> {
    const [first] = await verdicts.undo();
    if (first && !tab) setParams({ item: first.id });
  }
  useKeys({ u: undo });

  const tabs = <Segments label="What to review" options={TABS} value={tab} onChange={(to) => setParams({ tab: to })} />;
  return (
    <Page title="Review" scoped={!tab} fills actions={tabs}>
      <Failure error={verdicts.error} />
      {tab ? <Bands verdicts={verdicts} /> : <Queue verdicts={verdicts} />}
      <div className="review-foot row">
        <span className="grow clip muted" role="status">
          {verdicts.message}
        </span>
        <button
          type="button"
          className="button quiet"
          aria-keyshortcuts="U"
          disabled={!verdicts.canUndo}
          onClick={undo}
        >
          <Undo2 /> Undo <kbd>U</kbd>
        </button>
      </div>
    </Page>
  );
}
