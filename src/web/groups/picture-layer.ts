import { shortened } from '../ui/names.js';
import { pictureUrl, THUMBNAIL_PIXELS } from '../ui/pictures.js';
import type { Point } from './layout.js';

export const BRIDGE_COLOUR = '#e5484d';
/** A node gets its picture from this radius on screen, which bounds how many are fetched whatever the group's size. */
const PICTURED_FROM_PIXELS = 11;
const NAMED_FROM_PIXELS = 20;
const LOADS_AT_ONCE = 4;
const MOST_NAMES = 30;
const NAME = { characters: 26, width: 170, height: 40 };

/** Where the camera shows a node, and how large, in pixels. */
interface Projection {
  placeOf: (node: number) => Point;
  radius: () => number;
}

interface Marks {
  /** The nodes to name, most wanted first. Those that are not large are named only from close up. */
  named: readonly { node: number; isLarge: boolean }[];
  /** Pairs of nodes. In the graph itself a bridge lies under the nodes, and grows thin from afar. */
  bridges: readonly number[][];
}

/** A canvas over the graph, with the pictures of the nodes in view, the marks and the selection's ring. */
export class PictureLayer {
  selected: number | undefined;
  readonly #canvas = Object.assign(document.createElement('canvas'), { className: 'graph-pictures' });
  /** Undefined for one that is loading, or that failed. */
  readonly #pictures = new Map<string, HTMLImageElement | undefined>();
  #loading = 0;
  #frame = 0;

  constructor(
    private readonly container: HTMLElement,
    private readonly nodes: readonly { id: string; previewUrl: string | null }[],
    private readonly marks: Marks,
    private readonly projection: Projection,
  ) {
    container.append(this.#canvas);
  }

  paint(): void {
    if (!this.#canvas.isConnected) return;
    const { clientWidth: width, clientHeight: height } = this.container;
    Object.assign(this.#canvas, { width: width * devicePixelRatio, height: height * devicePixelRatio });
    const pen = this.#canvas.getContext('2d')!;
    pen.scale(devicePixelRatio, devicePixelRatio);
    const radius = this.projection.radius();
    const inView = (node: number): Point | undefined => {
      const at = this.projection.placeOf(node);
      return at.x > -radius && at.y > -radius && at.x < width + radius && at.y < height + radius ? at : undefined;
    };
    if (radius >= PICTURED_FROM_PIXELS) this.#paintPictures(pen, inView, radius);
    this.#paintBridges(pen, radius);
    const { color, backgroundColor, fontFamily } = getComputedStyle(this.container);
    Object.assign(pen, { font: `500 11px ${fontFamily}`, textAlign: 'center', lineWidth: 2, strokeStyle: color });
    if (this.selected !== undefined) pen.stroke(circle(this.projection.placeOf(this.selected), radius + 3));
    this.#paintNames(pen, inView, color, backgroundColor);
  }

  stop(): void {
    this.#canvas.remove();
  }

  #paintPictures(pen: CanvasRenderingContext2D, inView: (node: number) => Point | undefined, radius: number): void {
    const inner = radius - Math.max(2, radius / 8);
    for (const [node, { previewUrl }] of this.nodes.entries()) {
      const at = previewUrl ? inView(node) : undefined;
      const picture = at && this.#pictureAt(previewUrl!);
      if (!picture) continue;
      const scale = (2 * inner) / Math.min(picture.width, picture.height);
      const [width, height] = [picture.width * scale, picture.height * scale];
      pen.save();
      pen.clip(circle(at, inner));
      pen.drawImage(picture, at.x - width / 2, at.y - height / 2, width, height);
      pen.restore();
    }
  }

  #paintBridges(pen: CanvasRenderingContext2D, radius: number): void {
    Object.assign(pen, { lineWidth: 2, strokeStyle: BRIDGE_COLOUR }).beginPath();
    for (const ends of this.marks.bridges) {
      const [from, to] = ends.map(this.projection.placeOf) as [Point, Point];
      const share = radius / Math.hypot(to.x - from.x, to.y - from.y);
      const [x, y] = [(to.x - from.x) * share, (to.y - from.y) * share];
      pen.moveTo(from.x + x, from.y + y);
      pen.lineTo(to.x - x, to.y - y);
    }
    pen.stroke();
  }

  #paintNames(
    pen: CanvasRenderingContext2D,
    inView: (node: number) => Point | undefined,
    ink: string,
    paper: string,
  ): void {
    const taken: Point[] = [];
    const radius = this.projection.radius();
    for (const { node, isLarge } of this.marks.named) {
      if (taken.length === MOST_NAMES || (!isLarge && radius < NAMED_FROM_PIXELS)) return;
      const at = inView(node);
      if (!at || taken.some(({ x, y }) => Math.abs(x - at.x) < NAME.width && Math.abs(y - at.y) < NAME.height))
        continue;
      taken.push(at);
      const name = shortened(this.nodes[node]!.id, NAME.characters);
      const { width } = pen.measureText(name);
      pen.fillStyle = paper;
      pen.beginPath();
      pen.roundRect(at.x - width / 2 - 5, at.y - 9, width + 10, 18, 4);
      pen.fill();
      pen.fillStyle = ink;
      pen.fillText(name, at.x, at.y + 4);
    }
  }

  /** Few load at once, and each that ends paints again, so nothing is fetched that has left the view meanwhile. */
  #pictureAt(previewUrl: string): HTMLImageElement | undefined {
    if (!this.#pictures.has(previewUrl) && this.#loading < LOADS_AT_ONCE) {
      this.#pictures.set(previewUrl, undefined);
      this.#loading++;
      const image = new Image();
      image.onload = image.onerror = () => {
        if (image.naturalWidth > 0) this.#pictures.set(previewUrl, image);
        this.#loading--;
        cancelAnimationFrame(this.#frame);
        this.#frame = requestAnimationFrame(() => this.paint());
      };
      image.src = pictureUrl(previewUrl, THUMBNAIL_PIXELS);
    }
    return this.#pictures.get(previewUrl);
  }
}

function circle({ x, y }: Point, radius: number): Path2D {
  const path = new Path2D();
  path.arc(x, y, radius, 0, 2 * Math.PI);
  return path;
}
