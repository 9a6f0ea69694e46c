import type { EntityKind } from '../../model/entity.js';

const WORDS = {
  identity:
    'identity patient pat pid mrn subject subj sub person participant individual volunteer donor actor speaker signer ' +
    'performer driver animal paciente paziente patienten',
  session: 'session shoot case study series visit exam encounter accession lesion specimen biopsy slide wsi',
  recording: 'recording video vid clip sequence seq take track burst',
  site: 'site hospital clinic center centre institution location',
  device: 'device camera cam scanner',
  contributor: 'contributor photographer uploader author',
};

/** The words by which a column or a folder names something that assets share, with the nearest kind of entity. */
export const KEY_WORDS: ReadonlyMap<string, EntityKind> = new Map(
  Object.entries(WORDS).flatMap(([kind, words]) => words.split(' ').map((word) => [word, kind] as const)),
);
