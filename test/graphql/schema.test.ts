import { readFileSync } from 'node:fs';
import { describe, expect, it } from '@jest/globals';
import { getNamedType, getNullableType, isEnumType, isListType, isObjectType, isSpecifiedScalarType } from 'graphql';
import { getSchema, schemaText } from '../../src/graphql/schema.js';

const schema = getSchema();
const types = Object.values(schema.getTypeMap()).filter((type) => !/^(__|Query$|Mutation$)/.test(type.name));

function* partsOf(type: any): Generator<[string, any]> {
  const members = isEnumType(type) ? type.getValues() : Object.values<any>(type.getFields?.() ?? {});
  for (const member of members) {
    yield [`${type.name}.${member.name}`, member];
    for (const arg of member.args ?? []) yield [`${type.name}.${member.name}(${arg.name})`, arg];
  }
}

describe('the schema', () => {
  it('describes every type, field, argument and enum value', () => {
    const parts = [...types, schema.getQueryType(), schema.getMutationType()].flatMap((type) => [...partsOf(type)]);
    const all = [
      ...parts,
      ...types.filter((type) => !isSpecifiedScalarType(type)).map((type) => [type.name, type] as const),
    ];
    expect(all.length).toBeGreaterThan(700);
    expect(all.filter(([, part]) => !/\S.*\.$|"$/s.test(part.description ?? '')).map(([name]) => name)).toEqual([]);
  });

  it('is the one that is committed', () => {
    expect(readFileSync(new URL('../../schema/schema.graphql', import.meta.url), 'utf8')).toBe(schemaText());
  });

  it('gives every mutation its userErrors', () => {
    const payloads = Object.values(schema.getMutationType()!.getFields()).map(({ type }) => getNamedType(type));
    expect(payloads.filter((type) => !(isObjectType(type) && type.getFields().userErrors))).toEqual([]);
  });

  it('pages every list of assets, edges and groups that has no stated bound', () => {
    const unpaged = [...types, schema.getQueryType()]
      .filter((type) => isObjectType(type) && !type.name.endsWith('Connection'))
      .flatMap((type) => [...partsOf(type)])
      .filter(([, { type }]) => isListType(getNullableType(type)))
      .filter(([, { type }]) => ['Asset', 'SimilarityEdge', 'Group'].includes(getNamedType(type)!.name));
    expect(unpaged.map(([name]) => name).sort()).toEqual(['PendingScene.assets', 'Query.assetsById']);
  });
});
