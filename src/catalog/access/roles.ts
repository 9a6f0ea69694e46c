import { UserError } from '../../model/errors.js';
import { hasRole, type Role, type Viewer } from '../../model/role.js';

/** @param what the thing asked for, as the subject of a sentence. */
export function checkRole(viewer: Viewer, role: Role, what: string): void {
  if (hasRole(viewer, role)) return;
  throw new UserError(
    'FORBIDDEN',
    `${what} needs the ${role} role, and this token has the ${viewer.role} role.`,
    `Ask whoever runs the server for a token made with \`unseen token add NAME --role ${role}\`.`,
  );
}
