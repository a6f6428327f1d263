import { HostError } from '../../platform/host-error.ts';

/**
 * Whether part of the password seems to have been parsed as the host or the path, where it would be logged. An
 * unescaped / ? or # in a password does that, since it ends the host early.
 */
const hasSpilledPassword = ({ username, pathname, search, hash }: URL): boolean =>
  (username ? /@.*[/:.]/ : /@/).test(pathname) ||
  (pathname === '' && /^[^&]*@.*\/|^[^=]*@/.test(search)) ||
  hash.includes('@');

/** The address as it may be logged: no user or password, and only the options that say where the server is. */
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
  const location = [...searchParams].filter(([key]) => key === 'host' || key === 'port').map((pair) => pair.join('='));
  return `${protocol}//${host}${pathname}${location.length > 0 ? '?' : ''}${location.join('&')}`;
}

/**
 * Rewrites the TLS options that mean a full check of the certificate to sslmode=verify-full. pg 8 checks in full for
 * prefer, require and verify-ca, but warns at length that pg 9 will not. psql's sslrootcert=system means the same
 * check, but pg would take "system" for a file.
 */
export function withPlainSslMode(url: string): string {
  const checked = url.replace(/(?<=[?&])sslrootcert=system(?=&|$)/, 'sslmode=verify-full');
  // This option is the host's own choice of psql's weaker meanings.
  if (checked === url && /[?&]uselibpqcompat=true(&|$)/.test(url)) return url;
  return checked.replace(/(?<=[?&]sslmode=)(prefer|require|verify-ca)(?=&|$)/g, 'verify-full');
}
