import type { Boundary } from '../../auditing/boundary.js';
import type { Subject } from '../../auditing/check.js';
import { crossingTimelines } from '../../auditing/timelines.js';
import { COLLECTION } from '../../model/collection.js';
import { LABEL_GUIDE } from '../../model/label-guide.js';
import type { Link } from '../../model/link.js';
import { REVIEW } from '../../model/review.js';
import type { Split } from '../../model/split.js';
import type { View } from '../core/view.js';
import { scanMethods } from '../scan/methods.js';
import { type CorpusOptions, loadCorpora } from './corpora.js';
import { usesBearingOn } from './uses.js';
import { watchedKeysOf } from './watched-keys.js';

export interface SubjectOptions extends CorpusOptions {
  /** Fields, kinds of key or attributes that every asset must have. */
  require?: readonly string[];
  /** The k of "within ±k frames or seconds of training"; 5 by default. */
  nearby?: number;
  /** How many days a label takes to settle. By default, a temporal split's own buffer. */
  maturityDays?: number;
}

const NEARBY = 5;

/** Reads what the checks need besides the graph. Without `isThorough` it skips what no verdict rests on. */
export async function subjectOf(
  view: View,
  split: Split,
  boundary: Boundary,
  options: SubjectOptions,
  isThorough: boolean,
): Promise<Subject> {
  const { graph, at } = view;
  const [documents, reviews, timelineLinks, uses, guides, corpora] = await Promise.all([
    graph.getDocuments(at, COLLECTION, split.collections),
    graph.listDocuments(at, REVIEW),
    isThorough ? timelineLinksOf(view, boundary) : [],
    usesBearingOn(view, split),
    guidesOf(view, split),
    loadCorpora(view, split, boundary, options),
  ]);
  const collections = documents.filter((collection) => collection !== undefined);
  return {
    boundary,
    split,
    collections,
    unusedKeys: watchedKeysOf(collections, boundary.claim),
    reviews: new Map(reviews.map((review) => [review.subject, review])),
    required: [...(split.frozen?.required ?? []), ...(options.require ?? [])],
    timelineLinks,
    nearby: options.nearby ?? NEARBY,
    maturityDays: options.maturityDays ?? split.settings?.temporal?.maturityDays,
    uses,
    guides,
    corpora,
    methods: scanMethods(),
  };
}

async function timelineLinksOf({ graph, at }: View, boundary: Boundary): Promise<Link[]> {
  const nodes = crossingTimelines(boundary);
  return nodes.length === 0 ? [] : graph.getLinks(at, { nodes, direction: 'in', kinds: ['recording', 'derived_from'] });
}

/** The history of the guide that the split was frozen with or, where it names none, of every guide. */
async function guidesOf({ graph, at }: View, { frozen }: Split): Promise<Subject['guides']> {
  const guides = frozen?.labelGuide ? [frozen.labelGuide] : await graph.listDocuments(at, LABEL_GUIDE);
  const names = guides.map(({ name }) => name);
  return names.length === 0 ? [] : graph.getDocumentHistories(at, LABEL_GUIDE, names);
}
