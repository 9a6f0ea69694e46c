import type { RefusedFragment } from './generated.js';

/** What the server would not or could not do, in its own words. */
export class ApiError extends Error {
  readonly code: string;
  readonly remedy: string;

  /** @param refusals all that a mutation gave, of which this is the first. */
  constructor(
    { code, message, remedy }: Omit<RefusedFragment, 'index'>,
    readonly refusals: readonly RefusedFragment[] = [],
  ) {
    super(message);
    this.code = code;
    this.remedy = remedy;
  }
}

export interface Answer<Data = unknown> {
  data?: Data;
  errors?: { message: string; extensions?: Partial<RefusedFragment> }[];
}

export function hasCode(error: unknown, code: string): boolean {
  return error instanceof ApiError && error.code === code;
}

async function call<Data>(path: string, init: RequestInit): Promise<Answer<Data>> {
  try {
    const response = await fetch(path, init);
    return response.status === 204 ? {} : await response.json();
  } catch {
    const remedy = 'Check that "unseen serve" is running, and try again.';
    throw new ApiError({ code: 'UNREACHABLE', message: 'The server did not answer.', remedy });
  }
}

function dataOf<Data>({ data, errors: [error] = [] }: Answer<Data>): Data {
  if (error) throw new ApiError({ code: 'FAILED', remedy: '', ...error.extensions, message: error.message });
  return data as Data;
}

/** The whole answer, its errors included. */
export function post<Data>(query: string, variables: unknown, signal?: AbortSignal): Promise<Answer<Data>> {
  const body = JSON.stringify({ query, variables });
  const headers = { 'content-type': 'application/json', 'unseen-work-ahead': 'yes' };
  return call('/graphql', { method: 'POST', headers, body, signal });
}

/** The answer's data. Any error throws, so that no view shows half an answer as if it were whole. */
export async function request<Data>(query: string, variables?: unknown, signal?: AbortSignal): Promise<Data> {
  return dataOf(await post<Data>(query, variables, signal));
}

/** Trades a token for a cookie that scripts cannot read. The app keeps no copy of it. */
export async function signIn(token: string): Promise<void> {
  const authorization = `Bearer ${encodeURI(token.trim())}`;
  dataOf(await call('/session', { method: 'POST', headers: { authorization } }));
}

export async function signOut(): Promise<void> {
  dataOf(await call('/session', { method: 'DELETE' }));
}
