import type { ReactNode } from 'react';
import { formatCount } from '../../model/phrases.js';
import { BandsDocument } from '../api/generated.js';
import { useApi } from '../api/hooks.js';
import { setParams, useParams } from '../shell/address.js';
import { Empty, Loaded } from '../ui/states.js';
import { StatusBadge } from '../ui/status.js';
import { type Band, nameOf, unreviewedIn } from './band.js';
import { BandItem } from './band-item.js';
import type { Verdicts } from './use-verdicts.js';

const keyOf = (band: Band): string => [band.kind, band.method, band.version, band.statusByRule, band.minScore].join();
const isDoubtful = (band: Band): number => Number(band.statusByRule === 'PENDING');

/** The edges by method and score, those that the rule doubted first. */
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
                {bands
                  .toSorted((a, b) => isDoubtful(b) - isDoubtful(a))
                  .map((band) => (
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
