import type { ComponentProps, ReactNode } from 'react';
import { Link } from 'wouter';
import { useSearch } from 'wouter/use-browser-location';
import { type Params, scopedAddress } from '../shell/address.js';

type AnchorProps = Omit<ComponentProps<'a'>, 'ref'>;

/** A link to another view, which keeps the chosen split and claim. */
export function To({ path, params, ...props }: { path: string; params?: Params } & AnchorProps): ReactNode {
  return <Link href={scopedAddress(path, params, useSearch())} {...props} />;
}

/** A link to an asset or, given another kind, to an entity. */
export function NodeLink({ id, kind = 'asset', ...props }: { id: string; kind?: string } & AnchorProps): ReactNode {
  return (
    <To path={kind === 'asset' ? '/asset' : '/entity'} params={{ id }} title={id} {...props}>
      {props.children ?? id}
    </To>
  );
}
