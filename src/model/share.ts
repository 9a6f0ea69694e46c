/** A share from 0 to 1 as a percentage. Only none reads "0%" and only all reads "100%". */
export function formatShare(share: number): string {
  if (share > 0 && share < 0.001) return '<0.1%';
  if (share > 0.999 && share < 1) return '>99.9%';
  return `${Number((share * 100).toFixed(1))}%`;
}
