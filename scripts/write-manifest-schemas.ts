// Writes schema/manifest/ from the schemas that manifests are read with. A test fails while they are out of date.
import { mkdirSync, writeFileSync } from 'node:fs';
import { manifestJsonSchemas } from '../src/formats/manifest-schema.js';

const FOLDER = new URL('../schema/manifest/', import.meta.url);

mkdirSync(FOLDER, { recursive: true });
for (const [name, schema] of Object.entries(manifestJsonSchemas())) {
  writeFileSync(new URL(name, FOLDER), `${JSON.stringify(schema, null, 2)}\n`);
}
