import type { NodeNo } from '../../model/asset.js';
import type { Status } from '../../model/edge.js';
import type { Link, LinkDetail, OriginType } from '../../model/link.js';
import { kindOf } from './link-types.js';

interface Properties extends LinkDetail {
  added: number;
  retired?: number;
  status: Status;
  origin: OriginType;
  source: string;
  collection?: string;
  kind?: string;
  row?: number;
}

export const DETAIL_FIELDS: (keyof LinkDetail)[] = ['operation', 'region', 'frame', 'start', 'end', 'reason'];

export type LinkRow = [from: NodeNo, to: NodeNo, type: string, Properties];

/** The relationship `link` as a `LinkRow`. */
export const LINK_ROW = '[startNode(link).uid - $base, endNode(link).uid - $base, type(link), properties(link)]';

export function linkOf([from, to, type, properties]: LinkRow): Link {
  const { added, retired, status, origin, source, collection, kind, row, ...detail } = properties;
  const link: Link = { from, to, kind: kindOf(type, kind), origin: { type: origin, source }, status };
  if (collection !== undefined) link.origin.collection = collection;
  if (row !== undefined) link.row = row;
  if (Object.keys(detail).length > 0) link.detail = detail;
  return link;
}
