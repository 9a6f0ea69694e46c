import { setTimeout as sleep } from 'node:timers/promises';

/** @returns false if the signal cut it short. */
export function pause(ms: number, signal: AbortSignal): Promise<boolean> {
  return sleep(ms, true, { signal }).catch(() => false);
}
