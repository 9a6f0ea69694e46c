import { BlockList, isIP } from 'node:net';
import type { FastifyRequest } from 'fastify';
import { UserError } from '../../model/errors.js';

const LOOPBACK = new BlockList();
LOOPBACK.addSubnet('127.0.0.0', 8);
LOOPBACK.addAddress('::1', 'ipv6');

export function isLoopback(hostname: string): boolean {
  const address = hostname.replace(/^\[(.*)\]$/, '$1');
  if (!isIP(address)) return address.toLowerCase() === 'localhost';
  return LOOPBACK.check(address, isIP(address) === 6 ? 'ipv6' : 'ipv4');
}

/**
 * A website can point its own name at this machine, and the browser then takes the server for part of that site. Only
 * the Host header shows it.
 *
 * @param allowed names besides loopback's; undefined takes any.
 */
export function checkHost({ headers: { host } }: FastifyRequest, allowed: readonly string[] | undefined): void {
  const hostname = /^(\[[\da-f:]+\]|[\w.-]+)(:\d+)?$/i.exec(host ?? '')?.[1]?.toLowerCase();
  if (hostname && (isLoopback(hostname) || !allowed || allowed.includes(hostname))) return;
  throw new UserError(
    'FORBIDDEN_HOST',
    'This server does not answer to the name in the Host header.',
    'Use the address that it printed, or start it with --allow-host NAME.',
  );
}

/** Refuses what a page of another site sends. Pictures and forms carry no Origin, but browsers mark them too. */
export function checkOrigin({ headers }: FastifyRequest): void {
  const { origin, host = '', 'sec-fetch-site': site = 'none' } = headers;
  const isOwn = origin === undefined || origin.replace(/^https?:\/\//, '') === host.toLowerCase();
  if (isOwn && (site === 'none' || site === 'same-origin')) return;
  throw new UserError(
    'FORBIDDEN_ORIGIN',
    'This server answers no page of another website.',
    "Use the server's own web app, or call it from a program. A proxy must pass on the Host header.",
  );
}
