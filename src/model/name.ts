import { UserError } from './errors.js';

const LONGEST_NAME = 200;

/** Refuses a name for a collection, claim or split that could not be typed back or shown on one line. */
export function checkName(what: string, name: string): void {
  if (name.trim() !== '' && name.length <= LONGEST_NAME && !/\p{Cc}/u.test(name)) return;
  throw new UserError(
    'INVALID_NAME',
    `${JSON.stringify(name.slice(0, LONGEST_NAME))} cannot be the name of a ${what}.`,
    `Use 1 to ${LONGEST_NAME} characters on one line.`,
  );
}
