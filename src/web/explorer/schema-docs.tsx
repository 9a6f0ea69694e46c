import { type GraphQLSchema, type GraphQLType, getNamedType, isEnumType } from 'graphql';
import { ChevronLeft } from 'lucide-react';
import { type ReactNode, useState } from 'react';

interface Member {
  name: string;
  description?: string | null;
  type?: GraphQLType;
  args?: readonly Member[];
}

/** The schema's own descriptions, a type at a time. */
export function SchemaDocs({ schema, root }: { schema: GraphQLSchema; root: string }): ReactNode {
  const [trail, setTrail] = useState([root]);
  const type = schema.getType(trail.at(-1)!)!;
  const members: readonly Member[] = isEnumType(type)
    ? type.getValues()
    : 'getFields' in type
      ? Object.values(type.getFields())
      : [];
  const linkTo = (to: GraphQLType): ReactNode => (
    <button type="button" className="link" onClick={() => setTrail([...trail, getNamedType(to).name])}>
      {String(to)}
    </button>
  );
  return (
    <div key={type.name} className="schema-docs stack">
      <div>
        <div className="row">
          {trail.length > 1 && (
            <button
              type="button"
              className="button quiet"
              aria-label="Back"
              onClick={() => setTrail(trail.slice(0, -1))}
            >
              <ChevronLeft />
            </button>
          )}
          <h2>{type.name}</h2>
        </div>
        <p className="muted">{type.description}</p>
      </div>
      {members.map(({ name, description, type: own, args = [] }) => (
        <div key={name}>
          <code>
            <strong>{name}</strong> {own && linkTo(own)}
          </code>
          <p className="muted small">{description}</p>
          {args.map((arg) => (
            <code key={arg.name} className="argument" title={arg.description ?? undefined}>
              {arg.name}: {linkTo(arg.type!)}
            </code>
          ))}
        </div>
      ))}
    </div>
  );
}
