import {
  QueryCache,
  QueryClient,
  type UseInfiniteQueryResult,
  type UseMutationResult,
  type UseQueryOptions,
  type UseQueryResult,
  useInfiniteQuery,
  useMutation,
  useQuery,
} from '@tanstack/react-query';
import { ApiError, hasCode, request } from './client.js';
import { type MoreFragment, type RefusedFragment, ShellDocument, type TypedDocumentString } from './generated.js';

/** The server goes on with work that timed out, so asking again picks it up. */
const TIMEOUT_RETRIES = 20;
const FRESH_MS = 15_000;

export const queries: QueryClient = new QueryClient({
  queryCache: new QueryCache({
    // A token can be revoked at any time. The shell then fails too, and asks for another.
    onError: (error, { queryKey }) => {
      const shell = String(ShellDocument);
      if (hasCode(error, 'UNAUTHENTICATED') && queryKey[0] !== shell) queries.invalidateQueries({ queryKey: [shell] });
    },
  }),
  defaultOptions: {
    queries: {
      staleTime: FRESH_MS,
      // A server on this machine is there with no network.
      networkMode: 'always',
      retry: (failures, error) => hasCode(error, 'TIMED_OUT') && failures < TIMEOUT_RETRIES,
      retryDelay: 0,
    },
    mutations: { networkMode: 'always' },
  },
});

/** An answer that was fetched under another `version` is never shown. */
type ApiOptions<Data> = Omit<UseQueryOptions<Data>, 'queryKey'> & { version?: number };

export function useApi<Data, Variables>(
  document: TypedDocumentString<Data, Variables>,
  variables?: NoInfer<Variables>,
  { version, ...options }: ApiOptions<Data> = {},
): UseQueryResult<Data> {
  return useQuery({
    queryKey: [String(document), variables, version],
    queryFn: ({ signal }) => request<Data>(String(document), variables, signal),
    ...options,
  });
}

/** The items of all the pages that were fetched, and the first page's whole answer. */
export type Pages<Data, Item> = UseInfiniteQueryResult<{ first: Data; items: Item[] }>;

/** Follows the connection that `pick` finds, through the operation's `$after`. */
export function usePages<Data, Variables, Item>(
  document: TypedDocumentString<Data, Variables>,
  variables: NoInfer<Variables>,
  pick: (data: Data) => { nodes: Item[]; pageInfo: MoreFragment } | undefined,
): Pages<Data, Item> {
  return useInfiniteQuery({
    queryKey: [String(document), variables, 'pages'],
    queryFn: ({ pageParam: after, signal }) => request<Data>(String(document), { ...variables, after }, signal),
    initialPageParam: null as string | null,
    getNextPageParam: (page: Data) => {
      const pageInfo = pick(page)?.pageInfo;
      return pageInfo?.hasNextPage ? pageInfo.endCursor : undefined;
    },
    select: ({ pages }) => ({ first: pages[0]!, items: pages.flatMap((page) => pick(page)?.nodes ?? []) }),
  });
}

/** A mutation, aliased as `payload`. Its user errors throw, and whatever is on show is read again after it. */
export function useAction<Payload extends { userErrors: RefusedFragment[] }, Variables>(
  document: TypedDocumentString<{ payload: Payload }, Variables>,
): UseMutationResult<Payload, Error, Variables> {
  return useMutation({
    mutationFn: async (variables: Variables) => {
      const { payload } = await request<{ payload: Payload }>(String(document), variables);
      if (payload.userErrors[0]) throw new ApiError(payload.userErrors[0], payload.userErrors);
      return payload;
    },
    onSettled: () => void refreshAll(),
  });
}

/** Answers that are not on show are dropped, not kept as stale: an old "clean" must never flash up. */
export function refreshAll(): Promise<void> {
  queries.removeQueries({ type: 'inactive' });
  return queries.invalidateQueries();
}
