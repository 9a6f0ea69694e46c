// type-graphql's decorators with the type and the description made compulsory: the compiler emits no metadata to infer
// a type from, and a field without a description should not compile.
import 'reflect-metadata';
import {
  Arg,
  Authorized,
  Field,
  FieldResolver,
  InputType,
  Mutation,
  ObjectType,
  Query,
  registerEnumType,
} from 'type-graphql';
import type { Role } from '../model/role.js';

/** A scalar, an enum or a decorated class, or one of those in brackets for a list. */
type Type = object;

export type ArgDecorator = ReturnType<typeof Arg>;

interface Options {
  /** `items`: the list is never null, but its items may be. */
  nullable?: true | 'items';
  /** What it adds to a request's cost, where that is far more than a look-up. */
  cost?: number;
  /** The least role that may ask for it. */
  role?: Role;
}

export function objectType(name: string, description: string, interfaces?: object): ClassDecorator {
  return ObjectType(name, { description, simpleResolvers: true, implements: interfaces as () => unknown });
}

export function inputType(name: string, description: string): ClassDecorator {
  return InputType(name, { description });
}

/** An enum whose names are the model's values in upper snake case. */
export function enumType<Value extends string>(name: string, description: string, values: Record<Value, string>): Type {
  const entries = Object.entries<string>(values).map(([value, meaning]) => ({
    key: value.toUpperCase().replace(/\W/g, '_'),
    value,
    meaning,
  }));
  const type = Object.fromEntries(entries.map(({ key, value }) => [key, value]));
  const valuesConfig = Object.fromEntries(entries.map(({ key, meaning }) => [key, { description: meaning }]));
  registerEnumType(type, { name, description, valuesConfig });
  return type;
}

/** A property of the parent that always has a value, or a method that gives it. */
export function field(type: Type, description: string, { nullable, cost }: Options = {}): PropertyDecorator {
  return Field(() => type, { description, nullable, complexity: cost });
}

/** A property that may be null or left out. */
export function optional(type: Type, description: string): PropertyDecorator {
  return field(type, description, { nullable: true });
}

/** A field of the resolver's type that has to be looked up. */
export function resolved(type: Type, description: string, options: Options = {}): MethodDecorator {
  return operation(FieldResolver, type, description, options);
}

export function query(type: Type, description: string, options: Options = {}): MethodDecorator {
  return operation(Query, type, description, options);
}

export function mutation(type: Type, role: Role, description: string): MethodDecorator {
  return operation(Mutation, type, description, { role });
}

function operation(decorator: typeof Query, type: Type, text: string, options: Options): MethodDecorator {
  const { nullable, cost, role } = options;
  const description = role ? `${text} Needs the ${role} role.` : text;
  return (target, key, descriptor) => {
    decorator(() => type, { description, nullable, complexity: cost })(target, key, descriptor);
    if (role) Authorized(role)(target, key, descriptor);
  };
}

export function arg(name: string, type: Type, description: string, defaultValue?: unknown): ArgDecorator {
  return Arg(name, () => type, { description, defaultValue });
}

/** An argument that may be null or left out. Either way the resolver gets undefined. */
export function optionalArg(name: string, type: Type, description: string): ArgDecorator {
  return Arg(name, () => type, { description, nullable: true });
}

export function claimArg(): ArgDecorator {
  return optionalArg('claim', String, 'The name of a claim; `identities` by default.');
}

export function splitArg(name = 'split'): ArgDecorator {
  return arg(name, String, "A split's name, or `name@2` for one version of it.");
}
