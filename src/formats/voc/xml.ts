import { XMLParser, XMLValidator } from 'fast-xml-parser';
import type { Shape, Verbatim } from '../annotations/annotation.js';
import { isJsonObject, type JsonObject } from '../annotations/json.js';
import { decode } from '../annotations/verbatim.js';

const PARSER = new XMLParser({ parseTagValue: false, htmlEntities: true, isArray: (tag) => tag === 'object' });
const CORNERS = ['xmin', 'ymin', 'xmax', 'ymax'];

/** What an annotation file says. Every value is text. */
export interface VocFile {
  filename?: string;
  objects: JsonObject[];
  size?: Size;
}

export interface Size {
  width: number;
  height: number;
}

/** Parses a file, or says what is wrong with it. */
export function parseVoc(xml: Verbatim): VocFile | string {
  let annotation: unknown;
  try {
    const text = decode(xml, /^<\?xml[^>]*encoding=["']([\w-]+)/.exec(xml)?.[1]).trimStart();
    const validity = XMLValidator.validate(text);
    if (validity !== true) return `line ${validity.err.line}: ${validity.err.msg}`;
    ({ annotation } = PARSER.parse(text));
  } catch (error) {
    return (error as Error).message;
  }
  if (annotation === undefined) return 'it has no <annotation>';
  const { filename, object = [], size } = isJsonObject(annotation) ? annotation : ({} as JsonObject);
  const objects = (object as unknown[]).filter(isJsonObject);
  if (!objects.every(({ name }) => typeof name === 'string' && name !== '')) return 'an <object> has no <name>';
  const [width, height] = isJsonObject(size) ? [Number(size.width), Number(size.height)] : [0, 0];
  return {
    filename: typeof filename === 'string' && filename !== '' ? filename : undefined,
    objects,
    size: width > 0 && height > 0 ? { width, height } : undefined,
  };
}

/** An object's box. VOC counts pixels from 1 and includes both edges, though many tools start at 0. */
export function shapeOfObject({ name, bndbox, difficult }: JsonObject): Shape | undefined {
  const corners = CORNERS.map((corner) =>
    isJsonObject(bndbox) && bndbox[corner] !== '' ? Number(bndbox[corner]) : NaN,
  );
  if (!corners.every(Number.isFinite)) return undefined;
  const [left, top, right, bottom] = corners as Shape['box'];
  const [x, y] = [Math.max(left - 1, 0), Math.max(top - 1, 0)];
  return { label: String(name), box: [x, y, right - x, bottom - y], ...(difficult === '1' && { difficult: true }) };
}

/** A whole annotation file, in ASCII. */
export function vocXml(filename: string, { width, height }: Size, shapes: readonly Shape[]): string {
  const objects = shapes.map(({ label, box: [x, y, boxWidth, boxHeight], difficult, crowd }) => {
    const [left, top] = [Math.round(x) + 1, Math.round(y) + 1];
    const corners = [left, top, Math.max(left, Math.round(x + boxWidth)), Math.max(top, Math.round(y + boxHeight))];
    return `  <object>
    <name>${escapeXml(label)}</name>
    <pose>Unspecified</pose>
    <truncated>0</truncated>
    <difficult>${difficult || crowd ? 1 : 0}</difficult>
    <bndbox>${CORNERS.map((corner, i) => `<${corner}>${corners[i]}</${corner}>`).join('')}</bndbox>
  </object>\n`;
  });
  return `<annotation>
  <folder>JPEGImages</folder>
  <filename>${escapeXml(filename)}</filename>
  <size><width>${width}</width><height>${height}</height><depth>3</depth></size>
  <segmented>0</segmented>
${objects.join('')}</annotation>\n`;
}

/** The same file, naming another picture. */
export function withFilename(xml: Verbatim, filename: string): Verbatim {
  return xml.replace(/<filename>[^<]*<\/filename>/, () => `<filename>${escapeXml(filename)}</filename>`);
}

/** As ASCII, which is right in a file of any encoding. XML cannot hold control characters at all. */
function escapeXml(text: string): string {
  return text.replace(/\p{Cc}/gu, ' ').replace(/[<>&]|[^ -~]/gu, (character) => `&#${character.codePointAt(0)};`);
}
