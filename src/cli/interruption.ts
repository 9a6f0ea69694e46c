import { UserError } from '../model/errors.js';

/** Stops at the next safe point on Ctrl-C, so that a half-written folder is removed. A second one ends the process. */
export function interruption(): AbortSignal {
  const controller = new AbortController();
  for (const signal of ['SIGINT', 'SIGTERM']) {
    process.once(signal, () => controller.abort(new UserError('INTERRUPTED', 'Interrupted.', 'Nothing was written.')));
  }
  return controller.signal;
}
