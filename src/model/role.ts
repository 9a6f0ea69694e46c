/** Each may do all that the one before it may. */
export const ROLES = ['reader', 'reviewer', 'admin'] as const;
export type Role = (typeof ROLES)[number];

/** The least role that sees identity keys and pictures. */
export const TRUSTED_ROLE: Role = 'reviewer';

/** Who is asking. */
export interface Viewer {
  /** Recorded with their reviews and links. */
  name: string;
  role: Role;
}

export function hasRole(viewer: Viewer, role: Role): boolean {
  return ROLES.indexOf(viewer.role) >= ROLES.indexOf(role);
}
