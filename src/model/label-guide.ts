import type { DocumentType } from './document.js';

/** What the labels mean. A frozen split records its checksum, so that a later change of meaning shows. */
export interface LabelGuideContent {
  /** `anchors` are the IDs of assets that exemplify the class. */
  classes: { name: string; definition: string; anchors: string[] }[];
  rules: string[];
  /** Cases on which annotators disagreed, and how each was settled. */
  disagreements: { asset?: string; case: string; resolution: string }[];
}

export interface LabelGuide extends LabelGuideContent {
  name: string;
  version: number;
  /** Of the content alone. */
  sha256: string;
}

/** Named by the guide's name. */
export const LABEL_GUIDE: DocumentType<LabelGuide> = { label: 'LabelGuide' };
