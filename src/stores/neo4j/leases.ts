import type { GraphStore } from '../graph-store.js';
import { LOCK_LEASE, type Scope } from './scope.js';

const IS_FREE = '(lease.expires <= timestamp() OR lease.holder IN [$holder, $deadHolder])';

export function leases(scope: Scope): Pick<GraphStore, 'acquireLease' | 'renewLease' | 'releaseLease'> {
  return {
    async acquireLease(lease, deadHolder = '') {
      // Looks first without the lock, which a busy holder has nearly all the time.
      const parameters = { ...lease, deadHolder };
      const [rival] = await scope.run<string>(
        `MATCH (lease:Lease {catalog: $catalog, name: $name}) WHERE NOT ${IS_FREE} RETURN lease.holder`,
        parameters,
      );
      if (rival) return rival;
      const [holder] = await scope.run<string>(
        `${LOCK_LEASE} FOREACH (_ IN CASE WHEN ${IS_FREE} THEN [1] ELSE [] END |
          SET lease.holder = $holder, lease.expires = timestamp() + toInteger($ttlMs)) RETURN lease.holder`,
        parameters,
      );
      return holder ?? scope.refuseAsGone();
    },
    renewLease: (lease) => scope.under(lease, async () => {}),
    async releaseLease(lease) {
      await scope.run(`${LOCK_LEASE} WHERE lease.holder = $holder SET lease.holder = null, lease.expires = 0`, {
        ...lease,
      });
    },
  };
}
