export type DateOrder = 'dmy' | 'mdy';

const MONTHS = 'january february march april may june july august september october november december'.split(' ');
const TIME =
  /(?:^|[T\s,]+(?:at )?)(\d\d?):(\d\d)(?::(\d\d)(?:[.,](\d+))?)?\s*(?:([ap])\.?m\.?)?\s*(Z|(?:UTC|GMT)?[+-]\d\d(?::?\d\d)?|UTC|GMT)?$/i;
const YEAR_FIRST = /^(\d{4})(?:[-/.:](\d\d?)(?:[-/.:](\d\d?))?|(\d\d)(\d\d))?$/;
const YEAR_LAST = /^(\d\d?)([-/.]) ?(\d\d?)\2 ?(\d{4}|\d\d)$/;
/** ISO 8601 on a day that the month has in every year. Nearly all cells of a large table, at a tenth of the cost. */
const PLAINLY_VALID =
  /^[12]\d{3}-(?!02-(29|30))(0[1-9]|1[0-2])-(0[1-9]|[12]\d|30)([T ]([01]\d|2[0-3]):[0-5]\d:[0-5]\dZ?)?$/;
const LONGEST_DATE = 64;
/** Two-digit years from here on are of the 1900s, as in POSIX. */
const CENTURY_PIVOT = 69;
const SPREADSHEET_EPOCH_MS = Date.UTC(1899, 11, 30);

/**
 * A date or time as people write it, in the catalog's form: a date, a local time, or UTC where it gave a zone. The
 * machine's zone plays no part. Gives `ambiguous` for 01/02/2024 without an order, and nothing for what is no date.
 */
export function parseDate(cell: string, order?: DateOrder): string | 'ambiguous' | undefined {
  if (PLAINLY_VALID.test(cell)) return cell.replace(' ', 'T');
  if (cell.length > LONGEST_DATE) return undefined;
  if (/^(\d{5}([.,]\d+)?|\d{9,10}(\.\d+)?|\d{12,13})$/.test(cell)) return fromNumber(Number(cell.replace(',', '.')));
  const text = cell.replace(/^(\d{8})[T_ ]?(\d\d)(\d\d)(\d\d)/, '$1T$2:$3:$4');
  const time = TIME.exec(text);
  const day = parseDay(time ? text.slice(0, time.index) : text, order);
  return time && day !== undefined && day !== 'ambiguous' ? withTime(day, time) : day;
}

export function looksLikeDate(cell: string): boolean {
  return parseDate(cell) !== undefined;
}

/** The only order in which a cell is a date, as with 25/12/2024. */
export function orderShownBy(cell: string): DateOrder | undefined {
  if (!/^\d\d?[-/.]/.test(cell)) return undefined;
  const [dayFirst, monthFirst] = [parseDate(cell, 'dmy'), parseDate(cell, 'mdy')];
  if ((dayFirst === undefined) === (monthFirst === undefined)) return undefined;
  return dayFirst ? 'dmy' : 'mdy';
}

/** A spreadsheet's count of days, or Unix time in seconds or milliseconds. Their ranges do not meet. */
function fromNumber(count: number): string {
  if (count >= 1e5) return isoTime(count < 1e11 ? count * 1000 : count, 'Z');
  const time = isoTime(SPREADSHEET_EPOCH_MS + Math.round(count * 86_400) * 1000, '');
  return Number.isInteger(count) ? time.slice(0, 10) : time;
}

function parseDay(text: string, order?: DateOrder): string | undefined {
  const first = YEAR_FIRST.exec(text);
  if (first) return isoDay(first[1]!, first[2] ?? first[4] ?? 1, first[3] ?? first[5] ?? 1);
  const last = YEAR_LAST.exec(text);
  if (!last) return parseWordedDay(text);
  const [dmy, mdy] = [isoDay(last[4]!, last[3]!, last[1]!), isoDay(last[4]!, last[1]!, last[3]!)];
  if (order) return order === 'dmy' ? dmy : mdy;
  return dmy && mdy && dmy !== mdy ? 'ambiguous' : (dmy ?? mdy);
}

/** `5 March 2024`, `Tue, Mar 5th, 2024`, `05-Mar-24`, `2024-Mar-05`. */
function parseWordedDay(text: string): string | undefined {
  const words = text.toLowerCase().match(/[a-z]{3,}/g) ?? [];
  const month = MONTHS.findIndex((name) => words.some((word) => name.startsWith(word))) + 1;
  const [a, b, ...more] = text.match(/\d+/g) ?? [];
  if (month === 0 || a === undefined || b === undefined || more.length > 0) return undefined;
  return a.length === 4 ? isoDay(a, month, b) : isoDay(b, month, a);
}

function isoDay(year: string, month: string | number, day: string | number): string | undefined {
  const century = Number(year) < CENTURY_PIVOT ? '20' : '19';
  const pad = (part: string | number): string => String(part).padStart(2, '0');
  const iso = `${year.length === 2 ? century : ''}${year}-${pad(month)}-${pad(day)}`;
  // Date.parse takes 30 February for 1 March.
  return /^[12]\d{3}-\d\d-\d\d$/.test(iso) && new Date(iso).getUTCDate() === Number(day) ? iso : undefined;
}

function withTime(day: string, [, hour, minute, second, fraction, half, zone]: RegExpExecArray): string | undefined {
  if (Number(hour) > (half ? 12 : 23) || Number(minute) > 59 || Number(second) > 60) return undefined;
  const hours = half ? (Number(hour) % 12) + (half.toLowerCase() === 'p' ? 12 : 0) : Number(hour);
  const [, sign, zoneHours, zoneMinutes] = /([+-])(\d\d):?(\d\d)?/.exec(zone ?? '') ?? [];
  const offsetMinutes = sign ? Number(`${sign}1`) * (Number(zoneHours) * 60 + Number(zoneMinutes ?? 0)) : 0;
  const seconds = (hours * 60 + Number(minute) - offsetMinutes) * 60 + Number(second ?? 0);
  const ms = Date.parse(day) + seconds * 1000 + Number((fraction ?? '').padEnd(3, '0').slice(0, 3));
  return isoTime(ms, zone ? 'Z' : '');
}

function isoTime(ms: number, zone: 'Z' | ''): string {
  return new Date(ms).toISOString().replace(/(\.000)?Z$/, zone);
}
