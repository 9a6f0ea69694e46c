import { InterfaceType } from 'type-graphql';
import type { ENTITY_KINDS, Entity } from '../../model/entity.js';
import { field, inputType, objectType, optional } from '../decorators.js';
import { connectionType } from '../paging.js';

@InterfaceType('Entity', {
  description: 'Something that assets share.',
  resolveType: ({ kind }: Entity) => (Object.hasOwn(TYPE_NAMES, kind) ? TYPE_NAMES[kind as BuiltInKind] : 'OwnEntity'),
})
export abstract class EntityType {
  @field(String, 'Such as `identity`, `session` or a word of your own.') kind!: string;
  @field(String, 'Unique within its kind. For an identity or a kind of your own, a reader sees a stand-in.')
  key!: string;
}

type BuiltInKind = (typeof ENTITY_KINDS)[number];

const TYPE_NAMES: Record<BuiltInKind, string> = {
  identity: 'Identity',
  session: 'Session',
  recording: 'Recording',
  source: 'Source',
  site: 'Site',
  device: 'Device',
  contributor: 'Contributor',
  scene: 'Scene',
};

@objectType('Identity', 'A person, patient, animal or object that assets depict.', EntityType)
export class IdentityType {}

@objectType('Session', 'One shoot, visit or sitting.', EntityType)
export class SessionType {}

@objectType('Recording', 'One video or sequence, of which frames and clips are parts.', EntityType)
export class RecordingType {}

@objectType('Source', 'An original that several assets come from.', EntityType)
class SourceType {}

@objectType('Site', 'A place of capture. It binds only under a claim that adds it.', EntityType)
class SiteType {}

@objectType('Device', 'A camera or scanner. It binds only under a claim that adds it.', EntityType)
class DeviceType {}

@objectType('Contributor', 'Whoever supplied assets. It binds only under a claim that adds it.', EntityType)
class ContributorType {}

@objectType('Scene', 'Many distinct pictures that share a background or template. It is reviewed as one.', EntityType)
export class SceneType {}

@objectType('OwnEntity', 'An entity of a kind that you named, such as a lesion.', EntityType)
class OwnEntityType {}

export const ENTITY_TYPES = [
  IdentityType,
  SessionType,
  RecordingType,
  SourceType,
  SiteType,
  DeviceType,
  ContributorType,
  SceneType,
  OwnEntityType,
];

export const EntityConnection = connectionType('Entity', EntityType);

@inputType('EntityFilter', 'Every condition that is given must hold.')
export class EntityFilterInput {
  @optional(String, 'Of this kind, such as `identity`.') kind?: string;
  @optional(String, 'Its key contains this text, in this letter case.') keyContains?: string;
}
