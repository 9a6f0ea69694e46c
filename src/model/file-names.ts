// Parts of a path that has forward slashes. Several times quicker than node:path, which counts at a million rows.

/** `a.jpg` of `train/cat/a.jpg`. */
export function nameOf(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1);
}

/** `train/cat` of `train/cat/a.jpg`; empty for a file at the top. */
export function folderOf(path: string): string {
  return path.slice(0, Math.max(0, path.lastIndexOf('/')));
}

/** `jpg` of `train/cat/a.JPG`; empty where there is none. */
export function extensionOf(path: string): string {
  const dot = path.lastIndexOf('.');
  return dot > path.lastIndexOf('/') + 1 ? path.slice(dot + 1).toLowerCase() : '';
}

/** `train/cat/a` of `train/cat/a.jpg`. */
export function withoutExtension(path: string): string {
  return extensionOf(path) === '' ? path : path.slice(0, path.lastIndexOf('.'));
}

/** `a` of `train/cat/a.jpg`. */
export function stemOf(path: string): string {
  return withoutExtension(nameOf(path));
}

/** Whether one path ends with the other, as the ways to one file from two folders do. */
export function isSamePath(a: string, b: string): boolean {
  return `/${a}`.endsWith(`/${b}`) || `/${b}`.endsWith(`/${a}`);
}
