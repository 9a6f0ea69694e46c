import { type FrameName, isDistinctive, parseFrameName, parseVariantName } from '../../../formats/names/file-name.js';
import { groupBy } from '../../../model/batches.js';
import { nameOf } from '../../../model/file-names.js';
import type { Origin } from '../../../model/link.js';
import { declares, divideByRestarts, type Family, type Member, type Subject } from './family.js';

const FRAME_NAME: Origin = { type: 'NAME', source: 'frame name' };

/** Shorter runs of numbers are more often one patient's visits or one product's views. */
const FEWEST_COUNTED_FRAMES = 8;
/** A longer run that is a whole class is more likely many clips, or many patients' slices, numbered through. */
const LONGEST_CLASS_RUN = 100;
const WHOLE_CLASS_SHARE = 0.9;

type Frame = Member & { name: FrameName };

/** Numbered files that share the rest of their name. */
interface Run {
  /** Their folder and a slash, where the same names recur in other folders. */
  prefix: string;
  recording: string;
  evidence: FrameName['evidence'];
  frames: Frame[];
}

export interface FrameFamilies {
  families: Family[];
  /** Numbered files whose names cannot tell recordings apart. They never bind, however alike they look. */
  unnamed: Family[];
}

/** Frames by the recording that their names, or their folders, say they were taken from. */
export function frameFamilies(subjects: readonly Subject[]): FrameFamilies {
  const open = subjects.filter((subject) => !declares(subject, 'recording'));
  const isVideo = ({ row }: Subject): boolean => row.facts.type === 'VIDEO';
  const videos = groupBy(open.filter(isVideo), ({ stem }) => stem);
  const runs = findRuns(open.filter((subject) => !isVideo(subject)));
  const isOnlyRun = runs.filter(({ frames }) => frames.length >= FEWEST_COUNTED_FRAMES).length < 2;
  const classes = groupBy(runs.length > 0 ? subjects : [], classOf);

  const found: FrameFamilies = { families: [], unnamed: [] };
  for (const run of runs) {
    const { prefix, recording, evidence, frames } = run;
    const video = videos.get(recording)?.length === 1 ? videos.get(recording)![0] : undefined;
    const isNamed = evidence === 'VIDEO' || (evidence === 'FRAME' && video !== undefined);
    if (!isNamed && frames.length < (evidence === 'FRAME' ? 2 : FEWEST_COUNTED_FRAMES)) continue;
    const key = evidence === 'BARE' ? prefix.slice(0, -1) : prefix + recording;
    const isAnonymous =
      evidence === 'BARE' ? !hasOwnFolder(run) : evidence === 'COUNTER' && (isOnlyRun || countsClass(run, classes));
    (isAnonymous ? found.unnamed : found.families).push({
      kind: 'recording',
      key,
      origin: FRAME_NAME,
      reason: `its ${evidence === 'BARE' ? 'folder' : 'name'} makes it part of the recording ${key}`,
      members: isNamed && video ? [...frames, { subject: video }] : frames,
      proof: isNamed ? 'NONE' : 'SEQUENCE',
    });
  }
  return found;
}

function findRuns(pictures: readonly Subject[]): Run[] {
  const frames = pictures.flatMap((subject): Frame[] => {
    const name = parseFrameName(parseVariantName(subject.stem)?.original ?? subject.stem);
    // Only pixels can show that a counter counts frames, and a table of records may have millions of counters.
    if (name?.evidence === 'COUNTER' && !subject.row.onDisk) return [];
    return name ? [{ subject, name, detail: name.position }] : [];
  });
  // A poster called `hall_1` is not a frame of `hall.mp4`.
  return [...groupBy(frames, ({ name }) => `${name.evidence} ${name.recording}`).values()].flatMap((all) => {
    const [{ name, subject }] = all as [Frame];
    const { recording, evidence } = name;
    const isUnique = isDistinctive(recording) || (subject.isRoboflow && evidence === 'VIDEO');
    const divided = isUnique ? new Map([['', all]]) : divideByRestarts(all);
    return [...divided].map(([prefix, own]) => ({ prefix, recording, evidence, frames: own.sort(byPosition) }));
  });
}

function byPosition(a: Frame, b: Frame): number {
  const place = ({ name: { position } }: Frame): number => ('frame' in position ? position.frame : position.start);
  return place(a) - place(b);
}

/** Whether the numbers start again in a folder that is neither a partition nor one of its classes. */
function hasOwnFolder({ prefix, frames }: Run): boolean {
  const { row, place } = frames[0]!.subject;
  const isClassFolder = row.partition !== undefined && row.facts.labels?.includes(nameOf(place.slice(0, -1)));
  return prefix !== '' && !isClassFolder && !/^(images\/)?$/.test(place);
}

/** Whether the counter belongs to a class, by its name or by covering it. */
function countsClass({ recording, frames }: Run, classes: Map<string, Subject[]>): boolean {
  const { subject } = frames[0]!;
  const { labels } = subject.row.facts;
  if (labels === undefined) return false;
  if (labels.some((label) => label.toLowerCase() === recording.toLowerCase())) return true;
  const inClass = frames.filter((frame) => classOf(frame.subject) === classOf(subject)).length;
  return frames.length > LONGEST_CLASS_RUN && inClass >= classes.get(classOf(subject))!.length * WHOLE_CLASS_SHARE;
}

function classOf({ row }: Subject): string {
  return `${row.partition}/${row.facts.labels}`;
}
