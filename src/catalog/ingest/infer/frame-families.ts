import { type FrameName, isDistinctive, parseFrameName, parseVariantName } from '../../../formats/names/file-name.js';
import { groupBy } from '../../../model/batches.js';
import { stemOf } from '../../../model/file-names.js';
import type { Origin } from '../../../model/link.js';
import { declares, divideByRestarts, type Family, type Member, type Subject } from './family.js';

const FRAME_NAME: Origin = { type: 'NAME', source: 'frame name' };

/** Shorter runs of numbers are more often one patient's visits or one product's views. */
const FEWEST_COUNTED_FRAMES = 8;

type Frame = Member & { name: FrameName };

export interface FrameFamilies {
  families: Family[];
  /** Numbered files whose names cannot tell recordings apart. They never bind, however alike they look. */
  unnamed: Family[];
}

/** Frames by the recording that their names, or their folders, say they were taken from. */
export function frameFamilies(subjects: readonly Subject[]): FrameFamilies {
  const open = subjects.filter((subject) => !declares(subject, 'recording'));
  const frames = open.flatMap((subject): Frame[] => {
    if (subject.row.facts.type === 'VIDEO') return [];
    const name = parseFrameName(parseVariantName(subject.stem)?.original ?? subject.stem);
    return name ? [{ subject, name, detail: name.position }] : [];
  });
  const videos = groupBy(
    open.filter(({ row }) => row.facts.type === 'VIDEO'),
    ({ stem }) => stem,
  );

  const runs = [...groupBy(frames, ({ name }) => name.recording)].flatMap(([recording, all]) => {
    const isUnique = isDistinctive(recording) || (all[0]!.subject.isRoboflow && all[0]!.name.evidence === 'VIDEO');
    const divided = isUnique ? new Map([['', all]]) : divideByRestarts(all);
    return [...divided].map(([prefix, own]) => ({ prefix, recording, frames: own.sort(byPosition) }));
  });
  const longRuns = runs.filter((run) => run.frames.length >= FEWEST_COUNTED_FRAMES);

  const found: FrameFamilies = { families: [], unnamed: [] };
  for (const { prefix, recording, frames: members } of runs) {
    const { name, subject } = members[0]!;
    const video = videos.get(recording)?.length === 1 ? videos.get(recording)![0] : undefined;
    const isNamed = name.evidence === 'VIDEO' || (name.evidence === 'FRAME' && video !== undefined);
    if (!isNamed && members.length < (name.evidence === 'FRAME' ? 2 : FEWEST_COUNTED_FRAMES)) continue;
    const key = name.evidence === 'BARE' ? prefix.slice(0, -1) : prefix + recording;
    const family: Family = {
      kind: 'recording',
      key,
      origin: FRAME_NAME,
      reason: `its ${name.evidence === 'BARE' ? 'folder' : 'name'} makes it part of the recording ${key}`,
      members: isNamed && video ? [...members, { subject: video }] : members,
      proof: isNamed ? 'NONE' : 'SEQUENCE',
    };
    // One counter may run through many videos: over the whole dataset, a whole partition or a whole class.
    const isClass = subject.row.facts.labels?.some((label) => label.toLowerCase() === recording.toLowerCase());
    const isClassFolder =
      subject.row.partition !== undefined && subject.row.facts.labels?.includes(stemOf(subject.place.slice(0, -1)));
    const isAnonymous =
      name.evidence === 'BARE'
        ? prefix === '' || isClassFolder || /^(images\/)?$/.test(subject.place)
        : name.evidence === 'COUNTER' && (longRuns.length < 2 || isClass);
    (isAnonymous ? found.unnamed : found.families).push(family);
  }
  return found;
}

function byPosition(a: Frame, b: Frame): number {
  const place = ({ name: { position } }: Frame): number => ('frame' in position ? position.frame : position.start);
  return place(a) - place(b);
}
