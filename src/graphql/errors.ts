import { UserError } from '../model/errors.js';

/** What a client is told of an error. */
export interface Refusal {
  message: string;
  extensions: { code: string; remedy: string };
}

const STATUS_BY_CODE = new Map([
  ['UNAUTHENTICATED', 401],
  ['FORBIDDEN', 403],
  ['FORBIDDEN_HOST', 403],
  ['FORBIDDEN_ORIGIN', 403],
  ['OUTSIDE_MEDIA_ROOTS', 403],
  ['NOT_FOUND', 404],
  ['UNKNOWN_SPLIT', 404],
  ['NO_PREVIEW', 404],
  ['BODY_TOO_LARGE', 413],
  ['UNSUPPORTED_MEDIA_TYPE', 415],
  ['STORE_UNAVAILABLE', 503],
  ['SERVER_BUSY', 503],
  ['WORKER_DIED', 503],
  ['TIMED_OUT', 504],
]);

/** The HTTP status of a request that was refused as a whole. */
export function statusOf(error: unknown): number {
  return error instanceof UserError ? (STATUS_BY_CODE.get(error.code) ?? 400) : 500;
}

/** The request was sound, and may be sent again. */
export function isOutage(error: UserError): boolean {
  return statusOf(error) === 503;
}

/** Only a `UserError` is written for users. Any other may name the server's files or queries. */
export function refusalOf(error: unknown): Refusal {
  if (error instanceof UserError) {
    return { message: error.message, extensions: { code: error.code, remedy: error.remedy } };
  }
  return {
    message: 'The server failed to answer.',
    extensions: { code: 'INTERNAL_ERROR', remedy: "The server's log has the cause, under this answer's x-request-id." },
  };
}
