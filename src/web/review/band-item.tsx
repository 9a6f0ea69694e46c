import { type ReactNode, useState } from 'react';
import { countOf, formatCount } from '../../model/phrases.js';
import { formatShare } from '../../model/share.js';
import { BandEdgesDocument, BandSampleDocument } from '../api/generated.js';
import { usePages } from '../api/hooks.js';
import { useScope } from '../shell/scope.js';
import { Dialog, DialogActions, Field } from '../ui/controls.js';
import { inWords } from '../ui/names.js';
import { PairTile } from '../ui/pictures.js';
import { Empty, Failure, Loaded, Loading } from '../ui/states.js';
import { type Band, filterOf, nameOf, unreviewedIn, useEdgesIn } from './band.js';
import type { Verdict, Verdicts } from './use-verdicts.js';

const SAMPLE = 24;

/** A sample of a band's unreviewed edges, and one verdict for them all. */
export function BandItem({ band, verdicts }: { band: Band; verdicts: Verdicts }): ReactNode {
  const { method, version, precision } = band;
  // Edges come in the order of their IDs, which are digests: the first are a fair sample.
  const pages = usePages(BandSampleDocument, { filter: filterOf(band) }, ({ edges }) => edges);
  const { edges, isComplete } = useEdgesIn(band, pages, SAMPLE);
  const unreviewed = unreviewedIn(band);
  const isReady = useScope().may('REVIEWER') && edges.length > 0;
  const [asked, ask] = useState<Verdict>();
  return (
    <section className="item" aria-label="Band under review">
      <div className="item-head row">
        <h2>{nameOf(band)}</h2>
        <span className="grow muted">
          by {method} ({version})
        </span>
        {precision && (
          <span className="muted">
            Reviewers accepted {formatShare(precision.estimate)} (95% interval {formatShare(precision.low)} to{' '}
            {formatShare(precision.high)})
          </span>
        )}
      </div>
      <div className="scene">
        <Loaded query={pages}>
          {() =>
            edges.length > 0 ? (
              <ul className="pairs">
                {edges.map(({ id, a, b, score, evidence }) => (
                  <PairTile key={id} a={a} b={b} edgeId={id}>
                    <span className="muted small">
                      {score.toFixed(3)} · {evidence}
                    </span>
                  </PairTile>
                ))}
              </ul>
            ) : !isComplete ? (
              <Loading />
            ) : (
              <Empty title="Every edge in this band has a verdict" />
            )
          }
        </Loaded>
      </div>
      <div className="decision row">
        <span className="grow muted">
          {unreviewed > SAMPLE && `A sample of ${SAMPLE} of `}
          {countOf(unreviewed, 'unreviewed edge')}
        </span>
        <button type="button" className="button" disabled={!isReady} onClick={() => ask('REJECT')}>
          Reject all
        </button>
        <button type="button" className="button primary" disabled={!isReady} onClick={() => ask('ACCEPT')}>
          Accept all
        </button>
      </div>
      {asked && <Confirmation band={band} verdict={asked} verdicts={verdicts} onClose={() => ask(undefined)} />}
    </section>
  );
}

/** Only now are all the band's edges fetched, and the verdict goes to just those that it has counted. */
function Confirmation(props: { band: Band; verdict: Verdict; verdicts: Verdicts; onClose: () => void }): ReactNode {
  const { band, verdict, verdicts, onClose } = props;
  const pages = usePages(BandEdgesDocument, { filter: filterOf(band) }, ({ edges }) => edges);
  const { edges, isComplete } = useEdgesIn(band, pages);
  const [reason, setReason] = useState('');

  async function decide(): Promise<void> {
    const subjects = edges.map(({ id }) => ({ id, status: band.statusByRule }));
    const what = `${countOf(edges.length, 'edge')} in ${nameOf(band)}`;
    if (await verdicts.decide(subjects, verdict, what, reason)) onClose();
  }

  return (
    <Dialog title={`${inWords(verdict)} all of ${nameOf(band)}?`} onClose={onClose}>
      <p>Each edge gets this verdict in your name, also those that you have not looked at. Undo takes them all back.</p>
      <Field label="Reason">
        <input value={reason} onChange={(event) => setReason(event.target.value)} />
      </Field>
      <Failure error={pages.error ?? verdicts.error} />
      <DialogActions disabled={!isComplete || edges.length === 0 || verdicts.isBusy} onClick={decide}>
        {isComplete ? `${inWords(verdict)} ${formatCount(edges.length)}` : 'Counting…'}
      </DialogActions>
    </Dialog>
  );
}
