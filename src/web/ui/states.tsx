import { Inbox, LoaderCircle } from 'lucide-react';
import { Component, type ReactNode } from 'react';
import { ApiError } from '../api/client.js';
import type { Pages } from '../api/hooks.js';
import { Prose } from './prose.js';

export function Loading({ children = 'Loading…' }: { children?: ReactNode }): ReactNode {
  return (
    <div className="state loading" role="status" aria-busy="true">
      <LoaderCircle className="spin" /> {children}
    </div>
  );
}

export function Empty({
  title,
  action,
  children,
}: {
  title: string;
  action?: ReactNode;
  children?: ReactNode;
}): ReactNode {
  return (
    <div className="state">
      <Inbox />
      <strong>{title}</strong>
      {children && <p>{children}</p>}
      {action}
    </div>
  );
}

export function Failure({ error, retry }: { error: Error | null; retry?: () => void }): ReactNode {
  if (!error) return null;
  return (
    <div className="notice bad row" role="alert">
      <p className="grow">
        <strong>{error.message}</strong> {error instanceof ApiError && <Prose>{error.remedy}</Prose>}
      </p>
      {retry && (
        <button type="button" className="button" onClick={() => retry()}>
          Try again
        </button>
      )}
    </div>
  );
}

interface LoadedProps<Data> {
  query: { data: Data | undefined; error: Error | null; refetch: () => void };
  waiting?: string;
  children: (data: Data) => ReactNode;
}

/** A query's loading and error states, and then its data. An error hides older data, which may no longer hold. */
export function Loaded<Data>({ query, waiting, children }: LoadedProps<Data>): ReactNode {
  if (query.error) return <Failure error={query.error} retry={query.refetch} />;
  return query.data === undefined ? <Loading>{waiting}</Loading> : children(query.data);
}

export function ShowMore<Data, Item>({ pages }: { pages: Pages<Data, Item> }): ReactNode {
  if (!pages.hasNextPage) return null;
  return (
    <button type="button" className="button more" onClick={() => pages.isFetching || pages.fetchNextPage()}>
      {pages.isFetchingNextPage ? 'Loading…' : 'Show more'}
    </button>
  );
}

/** Keeps a part that fails, or whose code cannot be fetched, from blanking the window. */
export class Boundary extends Component<{ instead?: ReactNode; children: ReactNode }, { error?: Error }> {
  override state: { error?: Error } = {};

  static getDerivedStateFromError(error: Error): { error: Error } {
    return { error };
  }

  override render(): ReactNode {
    if (!this.state.error) return this.props.children;
    return this.props.instead ?? <Failure error={this.state.error} retry={() => location.reload()} />;
  }
}
