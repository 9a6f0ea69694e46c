import { useQuery } from '@tanstack/react-query';
import { type ReactNode, useId } from 'react';
import { Empty, Loading } from '../ui/states.js';
import type { Frame } from './frames.js';

export type Mode = 'side' | 'overlay' | 'blink' | 'difference';

interface Picture {
  url: string;
  width: number;
  height: number;
}

const IDENTITY = [1, 0, 0, 0, 1, 0];
const MOST_GAIN = 7;
const EDGE_MARGIN = 0.02;

interface StageProps {
  a: Frame;
  b: Frame;
  /** Takes a point of `a` to `b`, each spanning 0 to 1 both ways. Without it, `a` is stretched over `b`. */
  matrix: number[] | undefined;
  mode: Mode;
  /** From 0 to 1: the overlay's opacity, or the difference's gain. */
  strength: number;
}

export function Stage({ a, b, matrix, mode, strength }: StageProps): ReactNode {
  const [first, second] = [usePicture(a.url), usePicture(b.url)];
  const [m0, m1, m2, m3, m4, m5] = (matrix ?? IDENTITY) as [number, number, number, number, number, number];
  const aToB = new DOMMatrix([m0, m3, m1, m4, m2, m5]);
  if (mode === 'side' || !first || !second) {
    return (
      <div className="stage two">
        <Single name="A" picture={first} other={matrix && aToB.inverse()} />
        <Single name="B" picture={second} other={matrix && aToB} />
      </div>
    );
  }
  return (
    <div className="stage">
      <Layered a={first} b={second} aToB={aToB} mode={mode} strength={strength} />
      {!matrix && <p className="stage-note">This edge has no alignment, so A is stretched over B.</p>}
    </div>
  );
}

/** Undefined while it loads, and null if it cannot be had. */
function usePicture(url: string | undefined): Picture | null | undefined {
  const { data, isError } = useQuery({
    queryKey: ['picture', url],
    staleTime: 'static',
    enabled: url !== undefined,
    queryFn: async () => {
      const image = Object.assign(new Image(), { src: url });
      await image.decode();
      return { url: url!, width: image.naturalWidth, height: image.naturalHeight };
    },
  });
  return url === undefined || isError ? null : data;
}

/** The corners of one picture, in the pixels of the picture that `toUnit` lays it on. */
function cornersOn({ width, height }: Omit<Picture, 'url'>, toUnit: DOMMatrix): DOMPoint[] {
  const toPixels = new DOMMatrix().scale(width, height).multiply(toUnit);
  return [new DOMPoint(0, 0), new DOMPoint(1, 0), new DOMPoint(1, 1), new DOMPoint(0, 1)].map((corner) =>
    toPixels.transformPoint(corner),
  );
}

/** Whether the picture that is laid on another hides all of it, so that its outline would show nothing. */
function covers(toUnit: DOMMatrix): boolean {
  const corners = cornersOn({ width: 1, height: 1 }, toUnit.inverse());
  return corners.every(({ x, y }) => Math.max(Math.abs(x - 0.5), Math.abs(y - 0.5)) <= 0.5 + EDGE_MARGIN);
}

const pathOf = (corners: DOMPoint[]): string => `M${corners.map(({ x, y }) => `${x} ${y}`).join('L')}Z`;

/** A whole picture, with an outline of where the other lies on it. */
function Single({ name, picture, other }: { name: string; picture?: Picture | null; other?: DOMMatrix }): ReactNode {
  const clip = useId();
  if (picture === undefined) return <Loading />;
  if (!picture) {
    return (
      <Empty title={`No preview of ${name}`}>Its file is gone or has changed, or your role allows no previews.</Empty>
    );
  }
  const { url, width, height } = picture;
  return (
    <svg viewBox={`0 0 ${width} ${height}`} role="img" aria-label={`Picture ${name}`}>
      <clipPath id={clip}>
        <rect width={width} height={height} />
      </clipPath>
      <image href={url} width={width} height={height} />
      {other && !covers(other) && (
        <path className="outline" d={pathOf(cornersOn(picture, other))} clipPath={`url(#${clip})`} />
      )}
    </svg>
  );
}

type LayeredProps = { a: Picture; b: Picture; aToB: DOMMatrix } & Pick<StageProps, 'mode' | 'strength'>;

/** A laid on B, in B's pixels. Blink and difference show only what the two share. */
function Layered({ a, b, aToB, mode, strength }: LayeredProps): ReactNode {
  const [clipA, clipB] = [useId(), useId()];
  const corners = cornersOn(b, aToB);
  const isWhole = mode === 'overlay';
  const span = (values: number[], size: number): [number, number] => {
    const [outer, inner] = isWhole ? [Math.min, Math.max] : [Math.max, Math.min];
    const start = outer(0, Math.min(...values));
    return [start, inner(size, Math.max(...values)) - start];
  };
  const [x, width] = span(
    corners.map((corner) => corner.x),
    b.width,
  );
  const [y, height] = span(
    corners.map((corner) => corner.y),
    b.height,
  );
  const placeA = new DOMMatrix()
    .scale(b.width, b.height)
    .multiply(aToB)
    .scale(1 / a.width, 1 / a.height);
  const filter = mode === 'difference' ? `brightness(${1 + strength * (MOST_GAIN - 1)})` : undefined;
  return (
    <svg viewBox={`${x} ${y} ${width} ${height}`} className={mode} role="img" aria-label={`A aligned on B: ${mode}`}>
      <clipPath id={clipA}>
        <path d={pathOf(corners)} />
      </clipPath>
      <clipPath id={clipB}>
        <rect width={b.width} height={b.height} />
      </clipPath>
      <g clipPath={isWhole ? undefined : `url(#${clipA})`}>
        <g clipPath={isWhole ? undefined : `url(#${clipB})`} style={{ filter }}>
          <image href={b.url} width={b.width} height={b.height} />
          <image
            className="layer"
            href={a.url}
            width={a.width}
            height={a.height}
            transform={String(placeA)}
            opacity={isWhole ? strength : undefined}
          />
        </g>
      </g>
      {isWhole && !covers(aToB) && <path className="outline" d={pathOf(corners)} />}
    </svg>
  );
}
