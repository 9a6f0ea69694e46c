import { readdirSync, readFileSync } from 'node:fs';
import { join, posix, sep } from 'node:path';
import { parseSync } from '@swc/core';

/** For each TypeScript file under the folder, what it imports: files by their path in the folder, packages by name. */
export type Imports = Map<string, { files: string[]; packages: string[] }>;

export function readImports(root: string): Imports {
  const paths = (readdirSync(root, { recursive: true }) as string[]).map((path) => path.replaceAll(sep, '/'));
  const imports: Imports = new Map();
  for (const path of paths.filter((name) => /\.tsx?$/.test(name)).sort()) {
    const source = readFileSync(join(root, path), 'utf8');
    const names = [
      ...specifiersIn(parseSync(source, { syntax: 'typescript', decorators: true, tsx: path.endsWith('x') })),
    ];
    const fileOf = (name: string): string => {
      const target = posix.join(posix.dirname(path), name).replace(/\.js$/, '.ts');
      return paths.includes(`${target}x`) ? `${target}x` : target;
    };
    imports.set(path, {
      files: names.filter((name) => name.startsWith('.')).map(fileOf),
      packages: names.filter((name) => !name.startsWith('.')),
    });
  }
  return imports;
}

interface SyntaxNode {
  type?: string;
  value?: string;
  source?: SyntaxNode;
  argument?: SyntaxNode;
  callee?: SyntaxNode;
  arguments?: { expression: SyntaxNode }[];
}

/** Of imports, re-exports, `import()` calls and `import()` types. */
function* specifiersIn(tree: unknown): Generator<string> {
  if (typeof tree !== 'object' || tree === null) return;
  const node = tree as SyntaxNode;
  const named = node.callee?.type === 'Import' ? node.arguments?.[0]?.expression : node.source;
  const literal = node.type === 'TsImportType' ? node.argument : named;
  if (literal?.type === 'StringLiteral') yield literal.value as string;
  for (const child of Object.values(tree)) yield* specifiersIn(child);
}
