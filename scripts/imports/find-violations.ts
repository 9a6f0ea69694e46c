import type { Imports } from './read-imports.js';

const PURE = ['matching', 'grouping', 'splitting', 'auditing'];
const ADAPTERS = ['media', 'formats', 'stores'];
const DOORS = ['cli', 'graphql', 'report', 'web', 'index.ts'];

/** From the bottom up. A folder imports from its own layer and those below. */
const LAYERS = [['model'], PURE, ADAPTERS, ['catalog'], DOORS];

/** Packages that only compute. */
const PURE_PACKAGES = ['node:crypto', 'node:path'];

const folderOf = (path: string): string => path.split('/')[0] as string;
const layerOf = (path: string): number => LAYERS.findIndex((layer) => layer.includes(folderOf(path)));

/** Every import that breaks the layering, does I/O from a pure folder, or closes a cycle, as a sentence each. */
export function findViolations(imports: Imports): string[] {
  const violations: string[] = [];
  for (const [path, { files, packages }] of imports) {
    if (layerOf(path) < 0) {
      violations.push(`${path} is in no layer.`);
      continue;
    }
    for (const file of files) {
      if (layerOf(file) < 0 || layerOf(file) > layerOf(path)) {
        violations.push(`${path} imports ${file}, which is not below it.`);
      } else if (DOORS.includes(folderOf(path)) && ADAPTERS.includes(folderOf(file))) {
        violations.push(`${path} imports ${file}: a door reaches adapters through catalog.`);
      }
    }
    if (!['model', ...PURE].includes(folderOf(path))) continue;
    for (const name of packages) {
      if (!PURE_PACKAGES.includes(name)) violations.push(`${path} imports ${name}, but its folder is pure.`);
    }
  }
  return [...violations, ...findCycles(imports)];
}

function findCycles(imports: Imports): string[] {
  const cycles: string[] = [];
  const finished = new Set<string>();
  const visit = (path: string, trail: string[]): void => {
    if (trail.includes(path)) cycles.push(`Cycle: ${[...trail.slice(trail.indexOf(path)), path].join(' -> ')}`);
    else if (!finished.has(path)) {
      for (const file of new Set(imports.get(path)?.files)) visit(file, [...trail, path]);
      finished.add(path);
    }
  };
  for (const path of imports.keys()) visit(path, []);
  return cycles;
}
