import { createContext, useContext } from 'react';
import type { Role, ShellQuery, SplitHeadFragment } from '../api/generated.js';
import { useParams } from './address.js';

const ROLES: readonly Role[] = ['READER', 'REVIEWER', 'ADMIN'];

export const USUAL_CLAIM = 'identities';

export const ShellContext = createContext<ShellQuery | null>(null);

/** The catalog, and the split and claim that every view is seen under. */
export interface Scope extends ShellQuery {
  /** Every version of every split. */
  versions: SplitHeadFragment[];
  /** As the API takes it. Undefined only in a catalog without splits. */
  split: string | undefined;
  /** Undefined also when the address names a split that does not exist. */
  head: SplitHeadFragment | undefined;
  claim: string;
  /** The claim, if the address names it. An audit needs no other: it takes the version that its split was made under. */
  chosenClaim: string | undefined;
  may: (role: Role) => boolean;
}

export function useScope(): Scope {
  const shell = useContext(ShellContext)!;
  const params = useParams();
  const versions = shell.splits.flatMap((split) => split.versions);
  // The dataset's own split comes first, so that a clean draft beside it does not hide its leaks.
  const split = params.split ?? (shell.splits.find(({ state }) => state === 'IMPORTED') ?? shell.splits[0])?.id;
  const head = versions.find(({ id }) => id === split) ?? shell.splits.find(({ name }) => name === split);
  return {
    ...shell,
    versions,
    split,
    head,
    claim: params.claim ?? head?.claim?.name ?? USUAL_CLAIM,
    chosenClaim: params.claim,
    may: (role) => ROLES.indexOf(shell.viewer.role) >= ROLES.indexOf(role),
  };
}
