import { describe, expect, it } from '@jest/globals';
import { isContended, isPassing, isUnreachable, translateError } from '../../../src/stores/neo4j/errors.js';

const failure = (code) => Object.assign(new Error('the reason\nits trace'), { code });
const isRetried = (code) => [isContended, isPassing, isUnreachable].some((test) => test(failure(code)));

describe("Neo4j's status codes", () => {
  it.each([
    'Neo.ClientError.Transaction.Terminated',
    'Neo.ClientError.Transaction.LockClientStopped',
    'Neo.ClientError.Transaction.TransactionTimedOutClientConfiguration',
    'Neo.ClientError.General.TransactionOutOfMemoryError',
  ])('%s is not tried again, and is told as a stopped transaction', (code) => {
    expect(isRetried(code)).toBe(false);
    expect(translateError(failure(code), 'bolt://db')).toMatchObject({
      code: 'STORE_UNAVAILABLE',
      message: 'Neo4j at bolt://db stopped a transaction: the reason',
    });
  });

  it.each([
    'Neo.TransientError.Transaction.DeadlockDetected',
    'Neo.TransientError.General.MemoryPoolOutOfMemoryError',
    'Neo.TransientError.Request.NoThreadsAvailable',
    'SessionExpired',
  ])('%s is tried again', (code) => {
    expect(isRetried(code)).toBe(true);
  });
});
