// Checks that imports point one way, that the pure folders are pure, and that there are no cycles.
import { findViolations } from './imports/find-violations.js';
import { readImports } from './imports/read-imports.js';

const imports = readImports(process.argv[2] ?? 'src');
const violations = findViolations(imports);
for (const violation of violations) console.error(violation);
console.log(`Checked the imports of ${imports.size} files. Violations: ${violations.length}.`);
process.exitCode = violations.length > 0 || imports.size === 0 ? 1 : 0;
