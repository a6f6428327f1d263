// Parses the values of HTTPS_PROXY and NO_PROXY. `platform/proxy.ts` puts them to use.
import * as z from 'zod';

function isPercentEncoded(text: string): boolean {
  try {
    decodeURIComponent(text);
    return true;
  } catch {
    return false;
  }
}

/** Anything after the port is a mistake, often a password whose / ? or # has ended the host early. */
const isHttpProxy = ({ protocol, username, password, pathname, search, hash }: URL): boolean =>
  protocol === 'http:' && pathname + search + hash === '/' && [username, password].every(isPercentEncoded);

/** As in curl, an address with no scheme is an http:// one. */
export const proxyUrl = z
  .string()
  .transform((address) => (address.includes('://') ? address : `http://${address}`))
  .refine((url) => URL.canParse(url) && isHttpProxy(new URL(url)));

export const PROXY_URL_WANTED =
  'an http:// address, such as http://user:password@proxy.example:3128, with signs such as @, /, # and % percent-encoded in the password. SOCKS and https:// proxies are not supported';

/** The domains of a NO_PROXY list. `.example.com`, `*.example.com` and `example.com:443` all give `example.com`. */
export const domainsIn = (list: string): string[] =>
  list
    .toLowerCase()
    .split(/[\s,;]+/)
    .map((entry) => entry.replace(/^\*?\.|:\d+$/g, ''))
    .filter(Boolean);
