import { type ReactNode, useEffect, useState } from 'react';
import { countOf, formatCount } from '../../model/phrases.js';
import { formatShare } from '../../model/share.js';
import { BandEdgesDocument, BandsDocument, type BandsQuery } from '../api/generated.js';
import { useApi, usePages } from '../api/hooks.js';
import { setParams, useParams } from '../shell/address.js';
import { useScope } from '../shell/scope.js';
import { Dialog, DialogActions, Field, inWords } from '../ui/controls.js';
import { PairTile } from '../ui/pictures.js';
import { Empty, Failure, Loaded, Loading } from '../ui/states.js';
import { StatusBadge } from '../ui/status.js';
import type { Verdict, Verdicts } from './use-verdicts.js';

type Band = BandsQuery['calibration']['bands'][number];

const SAMPLE = 24;

const keyOf = (band: Band): string => [band.kind, band.method, band.version, band.statusByRule, band.minScore].join();
const nameOf = (band: Band): string => `${inWords(band.kind)} ${band.minScore.toFixed(2)}–${band.maxScore.toFixed(2)}`;
const unreviewedIn = (band: Band): number => band.edges - band.accepted - band.rejected;

/** One verdict for all the unreviewed edges of one method with about one score. */
export function Bands({ verdicts }: { verdicts: Verdicts }): ReactNode {
  const query = useApi(BandsDocument);
  const { band: key } = useParams();
  return (
    <Loaded query={query}>
      {({ calibration: { bands, advice } }) => {
        const chosen = bands.find((band) => keyOf(band) === key);
        if (bands.length === 0) return <Empty title="There are no edges">A scan finds them.</Empty>;
        return (
          <div className="review">
            <aside className="queue" aria-label="Score bands">
              <ol>
                {bands.map((band) => (
                  <li key={keyOf(band)}>
                    <button
                      type="button"
                      aria-current={band === chosen}
                      onClick={() => setParams({ band: keyOf(band) })}
                    >
                      <span className="grow">
                        <span className="row">
                          <strong className="grow">{nameOf(band)}</strong>
                          <StatusBadge status={band.statusByRule} />
                        </span>
                        <span className="clip muted small">
                          {formatCount(unreviewedIn(band))} of {formatCount(band.edges)} unreviewed · {band.method}
                        </span>
                      </span>
                    </button>
                  </li>
                ))}
              </ol>
            </aside>
            {chosen ? (
              <BandItem key={key} band={chosen} verdicts={verdicts} />
            ) : (
              <Empty title="Choose a score band">{advice}</Empty>
            )}
          </div>
        );
      }}
    </Loaded>
  );
}

function BandItem({ band, verdicts }: { band: Band; verdicts: Verdicts }): ReactNode {
  const { kind, method, version, statusByRule: status, minScore, maxScore, precision } = band;
  const filter = { kinds: [kind], statuses: [status], reviewed: false, minScore, maxScore };
  const pages = usePages(BandEdgesDocument, { filter }, ({ edges }) => edges);
  const { hasNextPage, isFetching, isError, fetchNextPage } = pages;
  useEffect(() => {
    if (hasNextPage && !isFetching && !isError) fetchNextPage();
  }, [hasNextPage, isFetching, isError, fetchNextPage]);

  // The filter's upper end is inclusive, and a band's is not, except at the very top.
  const edges = (pages.data?.items ?? []).filter(
    (edge) => edge.method === method && edge.version === version && (edge.score < maxScore || maxScore === 1),
  );
  const isReady = useScope().may('REVIEWER') && edges.length > 0 && !hasNextPage && !isFetching;
  const [asked, setAsked] = useState<{ verdict: Verdict; ids: string[] }>();
  const [reason, setReason] = useState('');
  const ask = (verdict: Verdict): void => setAsked({ verdict, ids: edges.map(({ id }) => id) });

  async function decide({ verdict, ids }: NonNullable<typeof asked>): Promise<void> {
    const what = `${countOf(ids.length, 'edge')} in ${nameOf(band)}`;
    if (
      await verdicts.decide(
        ids.map((id) => ({ id, status })),
        verdict,
        what,
        reason,
      )
    )
      setAsked(undefined);
  }

  return (
    <section className="item" aria-label="Band under review">
      <div className="item-head row">
        <h2>{nameOf(band)}</h2>
        <span className="grow muted">
          {method} {version}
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
                {/* Edges come in the order of their IDs, which are digests: the first are a fair sample. */}
                {edges.slice(0, SAMPLE).map(({ id, a, b, score, evidence }) => (
                  <PairTile key={id} a={a} b={b} edgeId={id}>
                    <span className="muted small">
                      {score.toFixed(3)} · {evidence}
                    </span>
                  </PairTile>
                ))}
              </ul>
            ) : hasNextPage ? (
              <Loading />
            ) : (
              <Empty title="Every edge in this band has a verdict" />
            )
          }
        </Loaded>
      </div>
      <div className="decision row">
        <span className="grow muted">
          {edges.length > SAMPLE && `A sample of ${SAMPLE} of `}
          {countOf(edges.length, 'unreviewed edge')}
          {hasNextPage && ' so far'}
        </span>
        <button type="button" className="button" disabled={!isReady} onClick={() => ask('REJECT')}>
          Reject all
        </button>
        <button type="button" className="button primary" disabled={!isReady} onClick={() => ask('ACCEPT')}>
          Accept all
        </button>
      </div>
      {asked && (
        <Dialog
          title={`${inWords(asked.verdict)} ${countOf(asked.ids.length, 'edge')}?`}
          onClose={() => setAsked(undefined)}
        >
          <p>Each gets this verdict in your name, also those that you have not looked at. Undo takes them all back.</p>
          <Field label="Reason">
            <input value={reason} onChange={(event) => setReason(event.target.value)} />
          </Field>
          <Failure error={verdicts.error} />
          <DialogActions disabled={verdicts.isBusy} onClick={() => decide(asked)}>
            {inWords(asked.verdict)} {formatCount(asked.ids.length)}
          </DialogActions>
        </Dialog>
      )}
    </section>
  );
}
