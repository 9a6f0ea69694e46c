import { epochMs } from '../../../model/asset.js';
import { groupBy } from '../../../model/batches.js';
import type { Origin } from '../../../model/link.js';
import { declares, type Family } from './family.js';
import type { Tagged } from './read-tags.js';

const DOCUMENT: Origin = { type: 'METADATA', source: 'XMP document ID' };
const UNIQUE_ID: Origin = { type: 'METADATA', source: 'EXIF ImageUniqueID' };
const BURST: Origin = { type: 'METADATA', source: 'burst ID' };
const CAPTURE_TIME: Origin = { type: 'METADATA', source: 'EXIF capture time' };

/** More files than this with one document ID may have been made from one template. */
const MOST_TRUSTED_VERSIONS = 4;
/** A template is seldom in the dataset itself, so an original that is there may have more. */
const MOST_TRUSTED_DERIVATIVES = 12;
const LONGEST_BURST_MS = 60_000;
const MOST_UNTIMED_SHOTS = 10;
const SESSION_GAP_MS = 10 * 60_000;
/** A session that holds most of a dataset of at least this size needs the pixels' support. */
const SMALL_DATASET = 20;
/** No camera takes more pictures than this in a second, but a program may stamp any number with one time. */
const MOST_SHOTS_PER_TIME = 20;

/**
 * Files that are, or were made from, one XMP document. Even a lone file links to its document, so that a version in
 * another delivery joins it.
 */
export function documentFamilies(tagged: readonly Tagged[]): Family[] {
  const idsOf = ({ tags }: Tagged): string[] => {
    const ids = [tags.documentId, tags.originalId, tags.parentDocumentId ?? tags.parentInstanceId];
    return [...new Set(ids.filter((id) => id !== undefined))];
  };
  const mentions = groupBy(
    tagged.flatMap((file) => idsOf(file).map((id) => ({ id, file }))),
    ({ id }) => id,
  );
  for (const file of tagged) {
    const id = file.tags.instanceId;
    if (id !== undefined && !idsOf(file).includes(id)) mentions.get(id)?.push({ id, file });
  }
  return [...mentions].flatMap(([id, mentioned]): Family[] => {
    const files = mentioned.map(({ file }) => file);
    const versions = new Set(files.map(({ subject }) => subject.row.facts.sha256)).size;
    const originals = files.filter(({ tags }) => tags.documentId === id || tags.instanceId === id);
    const isTrusted = versions <= (originals.length === 1 ? MOST_TRUSTED_DERIVATIVES : MOST_TRUSTED_VERSIONS);
    const family: Family = {
      kind: 'source',
      key: `xmp:${id}`,
      origin: DOCUMENT,
      reason: `its XMP metadata makes it a version of the document ${id}`,
      members: [...new Set([...originals, ...files])].map(({ subject }) => ({ subject })),
      proof: isTrusted ? 'NONE' : 'SAME',
    };
    return isTrusted && originals.length === 1 && files.length > 1
      ? [family, { ...family, parent: originals[0]!.subject }]
      : [family];
  });
}

/** Files with one `ImageUniqueID`. Some cameras give it to every picture, so only the pixels can bind them. */
export function uniqueIdFamilies(tagged: readonly Tagged[]): Family[] {
  return sharing(tagged, ({ tags }) => tags.uniqueId).map(([id, files]) => ({
    kind: 'source',
    key: `exif:${id}`,
    origin: UNIQUE_ID,
    reason: `it has the EXIF unique ID ${id}`,
    members: files.map(({ subject }) => ({ subject })),
    proof: 'SAME',
  }));
}

/** The shots of one burst, as a recording. An ID that spans more than a minute is a constant, not a burst. */
export function burstFamilies(tagged: readonly Tagged[]): Family[] {
  return sharing(tagged, ({ tags }) => tags.burstId).map(([id, files]) => {
    const timed = inTimeOrder(files);
    const isBrief =
      timed.length > 1 ? timed.at(-1)!.ms - timed[0]!.ms <= LONGEST_BURST_MS : files.length <= MOST_UNTIMED_SHOTS;
    return {
      kind: 'recording',
      key: `burst:${id}`,
      origin: BURST,
      reason: `it is a shot of the burst ${id}`,
      members: files.map(({ subject }) => ({ subject })),
      proof: isBrief ? 'NONE' : 'SEQUENCE',
    };
  });
}

/** One camera, where it gives its serial number. */
export function deviceOf({ tags }: Tagged): string | undefined {
  return tags.serial && [tags.camera, tags.serial].filter(Boolean).join(' ');
}

/**
 * Pictures that one camera took without a long gap. Without a serial number it may be two cameras of one model, so
 * the pixels must agree; they must too where the session would swallow the dataset.
 */
export function sessionFamilies(tagged: readonly Tagged[], datasetSize: number): Family[] {
  // A clock that was never set starts at midnight on the first of January.
  const usable = tagged.filter(
    ({ subject, tags }) => /(?<!-01-01)T|T(?!00)/.test(tags.capturedAt ?? '') && !declares(subject, 'session'),
  );
  return sharing(usable, (file) => deviceOf(file) ?? file.tags.camera).flatMap(([camera, files]) => {
    const sessions: Timed[][] = [];
    for (const shot of inTimeOrder(files)) {
      const last = sessions.at(-1);
      if (last && shot.ms - last.at(-1)!.ms <= SESSION_GAP_MS) last.push(shot);
      else sessions.push([shot]);
    }
    return sessions.flatMap((shots): Family[] => {
      const times = new Set(shots.map(({ ms }) => ms)).size;
      if (times < 2 || shots.length > times * MOST_SHOTS_PER_TIME) return [];
      const swallowsDataset = datasetSize >= SMALL_DATASET && shots.length > datasetSize / 2;
      const { tags } = shots[0]!;
      return [
        {
          kind: 'session',
          key: `${camera} ${tags.capturedAt}`,
          origin: CAPTURE_TIME,
          reason: `${camera} took it in a run of pictures at most ${SESSION_GAP_MS / 60_000} minutes apart`,
          members: shots.map(({ subject }) => ({ subject })),
          proof: tags.serial !== undefined && !swallowsDataset ? 'NONE' : 'SEQUENCE',
        },
      ];
    });
  });
}

type Timed = Tagged & { ms: number };

function inTimeOrder(files: readonly Tagged[]): Timed[] {
  return files
    .flatMap((file) => (file.tags.capturedAt === undefined ? [] : { ...file, ms: epochMs(file.tags.capturedAt) }))
    .sort((a, b) => a.ms - b.ms);
}

/** The values that several files have. */
function sharing(tagged: readonly Tagged[], keyOf: (file: Tagged) => string | undefined): [string, Tagged[]][] {
  return [...groupBy(tagged, keyOf)].filter(
    (entry): entry is [string, Tagged[]] => entry[0] !== undefined && entry[1].length > 1,
  );
}
