// Writes schema/schema.graphql from the resolvers or, with --check, fails if the committed file is out of date.
import { readFileSync, writeFileSync } from 'node:fs';
import { schemaText } from '../src/graphql/schema.js';

const FILE = new URL('../schema/schema.graphql', import.meta.url);

if (!process.argv.includes('--check')) writeFileSync(FILE, schemaText());
else if (readFileSync(FILE, 'utf8').replaceAll('\r\n', '\n') !== schemaText()) {
  console.error('schema/schema.graphql is out of date. Run `npm run schema` and commit it.');
  process.exitCode = 1;
}
