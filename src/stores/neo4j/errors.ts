import { UserError } from '../../model/errors.js';

const UNREACHABLE = /^(ServiceUnavailable|SessionExpired|N\/A)$|DatabaseUnavailable/;
/** Ended by an administrator, a shutdown or one of the server's limits. The vendor's manual says not to try these again. */
const STOPPED =
  /^Neo\.ClientError\.(Transaction\.(Terminated|LockClientStopped|TransactionTimedOut)|General\.TransactionOutOfMemory)/;
/** Ends of a transaction that another one caused: a deadlock, a node undone under a reader, a race to make an index. */
const CONTENDED =
  /^Neo\.TransientError\.Transaction\.(DeadlockDetected|Outdated|ConstraintsChanged)|EntityNotFound|Schema\..*AlreadyExists/;

function codeOf(error: unknown): string {
  return error instanceof UserError ? '' : String((error as { code?: unknown }).code);
}

export function isUnreachable(error: unknown): boolean {
  return UNREACHABLE.test(codeOf(error));
}

/** What the vendor's manual says to try again, but for a server that is down: a new leader, or a lack of memory. */
export function isPassing(error: unknown): boolean {
  return /^(SessionExpired|Neo\.TransientError\.)|AuthorizationExpired/.test(codeOf(error));
}

export function isContended(error: unknown): boolean {
  return CONTENDED.test(codeOf(error));
}

/** A `UserError` for a failure that the user can mend, and any other as it is. */
export function translateError(error: unknown, address: string): unknown {
  const code = codeOf(error);
  const refusal = (name: string, message: string, remedy: string): UserError =>
    new UserError(name, `Neo4j at ${address} ${message}`, remedy, { cause: error });
  const detail = (error as Error).message?.split('\n')[0];
  if (code.includes('.Security.')) {
    return refusal(
      'STORE_ACCESS_DENIED',
      `refused access: ${detail}`,
      'Check UNSEEN_NEO4J_USER and UNSEEN_NEO4J_PASSWORD, and that this user may write and create indexes.',
    );
  }
  if (code.includes('DatabaseNotFound')) {
    return refusal(
      'STORE_UNAVAILABLE',
      `has no such database: ${detail}`,
      'Check UNSEEN_NEO4J_DATABASE, or create it.',
    );
  }
  if (code.includes('NotALeader')) {
    return refusal(
      'STORE_UNAVAILABLE',
      "is not its cluster's leader.",
      'Start UNSEEN_NEO4J_URL with neo4j:// or neo4j+s://, which finds the leader.',
    );
  }
  if (STOPPED.test(code)) {
    return refusal(
      'STORE_UNAVAILABLE',
      `stopped a transaction: ${detail}`,
      "Check that it is running, and its limits on a transaction's time and memory. Then run the command again. What was published is intact.",
    );
  }
  if (isUnreachable(error)) {
    const reason = /ECONN\w+|ENOTFOUND|EAI_AGAIN|EHOSTUNREACH|\w*CERT\w*/.exec(detail ?? '')?.[0] ?? detail;
    return refusal(
      'STORE_UNAVAILABLE',
      `cannot be reached (${reason}).`,
      'Check that it is running and that UNSEEN_NEO4J_URL names its Bolt port, usually 7687. What was published is intact.',
    );
  }
  if (/^Neo\.(Transient|Database)Error|ReadOnly|DbmsInPanic/.test(code)) {
    return refusal(
      'STORE_UNAVAILABLE',
      `failed: ${detail}`,
      "Check the server's free disk space, memory and log, then run the command again. What was published is intact.",
    );
  }
  return error;
}
