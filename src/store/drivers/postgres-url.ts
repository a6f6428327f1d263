import { HostError } from '../../platform/host-error.ts';

/** A / ? or # in a password ends the host early. The URL may still parse, with part of the password as its host or path. */
const hasSpilledPassword = ({ username, pathname, search, hash }: URL): boolean =>
  (username ? /@.*[/:.]/ : /@/).test(pathname) ||
  (pathname === '' && /^[^&]*@.*\/|^[^=]*@/.test(search)) ||
  hash.includes('@');

/** The address with no user or password, and of its options only those that say where the server is. */
export function safeName(url: string): string {
  // pg takes a user with no host, which is how a socket is named, but URL does not.
  const readable = [url, url.replace(/\/\/[^/?#]*@\//, '///')].find((form) => URL.canParse(form));
  const parsed = readable === undefined ? undefined : new URL(readable);
  if (!parsed || hasSpilledPassword(parsed)) {
    throw new HostError(
      'The PostgreSQL address is not a valid URL: write it as postgres://user:password@host:5432/database, and percent-encode signs such as @, /, ? and # in its password.',
    );
  }
  const { protocol, host, pathname, searchParams } = parsed;
  const place = [...searchParams].filter(([key]) => key === 'host' || key === 'port').map((pair) => pair.join('='));
  return `${protocol}//${host}${pathname}${place.length > 0 ? '?' : ''}${place.join('&')}`;
}

/**
 * pg 8 checks the certificate in full for prefer, require and verify-ca, and warns at length that pg 9 will not. Asking
 * for verify-full keeps the check and spares the warning. It is also what psql's sslrootcert=system means, which pg
 * would take for a file.
 */
export function withPlainSslMode(url: string): string {
  const checked = url.replace(/(?<=[?&])sslrootcert=system(?=&|$)/, 'sslmode=verify-full');
  // This option is the host's own choice of psql's weaker meanings.
  if (checked === url && /[?&]uselibpqcompat=true(&|$)/.test(url)) return url;
  return checked.replace(/(?<=[?&]sslmode=)(prefer|require|verify-ca)(?=&|$)/g, 'verify-full');
}
