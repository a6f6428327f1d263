// What a host can do about each known error from PostgreSQL.
import { describeError } from '../../platform/host-error.ts';

const IN_THE_ADDRESS = 'in its address (options follow a ? and are joined by &)';
const NO_VERIFY =
  'sslmode=no-verify also connects and still encrypts, but lets anyone on the way pose as the server and read the password and the data';

/** Matched against an error's code and message, in this order. pg's own errors have no code. */
const CURES: [pattern: RegExp, cure: string][] = [
  [
    /^28000: .*pg_hba\.conf.*(no encryption|SSL off)/,
    `the server does not let this user in without TLS, so set sslmode=verify-full ${IN_THE_ADDRESS}; if it has no TLS, allow this machine and user in its pg_hba.conf`,
  ],
  [
    /(SSL|TLS)\S* (connection )?(is )?required|connection is insecure/i,
    `the server demands TLS, so set sslmode=verify-full ${IN_THE_ADDRESS}`,
  ],
  [
    /does not support SSL/,
    'the server has no TLS, so switch it on there, or on a network that you trust set sslmode=disable in the address, which sends everything unencrypted',
  ],
  [
    /SELF_SIGNED_CERT|UNABLE_TO_(VERIFY_LEAF_SIGNATURE|GET_ISSUER_CERT)|CERT_(UNTRUSTED|SIGNATURE_FAILURE)/,
    `its certificate is from nobody that Node trusts, so get the CA certificate from the database's provider and set sslrootcert=/path/to/ca.pem ${IN_THE_ADDRESS}; ${NO_VERIFY}`,
  ],
  [
    /ERR_TLS_CERT_ALTNAME_INVALID/,
    `its certificate is for another host, so use the host name that is in the certificate, or have one issued for this name; ${NO_VERIFY}`,
  ],
  [
    /CERT_HAS_EXPIRED|CERT_NOT_YET_VALID/,
    "its certificate is not valid today, so check this machine's clock, and if that is right renew the certificate on the server and any sslrootcert file",
  ],
  [
    /^(ENOENT|EACCES|EISDIR|ENOTDIR): .*, (open|read)\b/,
    "the file that sslrootcert, sslcert or sslkey names cannot be read, so give the full path of a file that the bot's user may read",
  ],
  [/requires specifying a CA/, `set sslrootcert=/path/to/ca.pem ${IN_THE_ADDRESS}, or use sslmode=verify-full`],
  [/client certificate/, `set sslcert=/path/to/client.pem&sslkey=/path/to/client.key ${IN_THE_ADDRESS}`],
  [/pg_hba\.conf/, "allow this machine and user in the server's pg_hba.conf, or in the provider's list of addresses"],
  [
    /^28P01|password authentication failed|SASL authentication failed|URI malformed/,
    'correct the user and the password in its address, and percent-encode signs such as @, /, # and % in them',
  ],
  [/client password must be/, 'the server wants a password, so give one as in postgres://user:password@host/database'],
  [
    /(Peer|Ident) authentication failed/,
    "the server goes by the system's user here, so run the bot as the user that the address names, or connect to a host with a password",
  ],
  [/^28000/, 'correct the user in its address, or create one that may log in, with createuser'],
  [/^3D000/, "correct the database's name at the end of its address, or create it with createdb"],
  [/^42501: .*for database/, 'have its owner run GRANT CONNECT ON DATABASE name TO the user'],
  [
    /^(42501: .*for schema|3F000)/,
    'the user may not create tables, so have the owner run GRANT USAGE, CREATE ON SCHEMA public TO the user in that database',
  ],
  [/^42501/, "connect as the user that owns Hunch's tables, or make this user their owner"],
  [/^25006/, 'it is read-only, so use the address of the primary server and a user that may write'],
  [/^53100/, "the server's disk is full, so make room on it"],
  [/^53300/, 'it has no connection to spare, so close other clients or raise its limit'],
  [/^57P03/, 'the server is starting or stopping, so try again in a moment'],
  [
    /connect ENOENT/,
    'no server has its socket there, so start PostgreSQL, or correct host= (the folder of the socket) and port= in the address',
  ],
  [/connect EACCES \//, "let the bot's user into the folder of the socket"],
  [
    /ECONNREFUSED/,
    'nothing listens there, so start PostgreSQL, or correct the host and the port (in a container, localhost is the container itself)',
  ],
  [
    /ENOTFOUND/,
    "no host has that name, so correct it (a provider's internal name works only inside the provider's network)",
  ],
  [/EAI_AGAIN|ENETUNREACH|EHOSTUNREACH/, "there is no way to that host, so check this machine's network and DNS"],
  [
    /ETIMEDOUT|connection timeout|timeout (expired|exceeded)/,
    "the server did not answer in time, so check the host and the port, and that its firewall or the provider's list of addresses lets this machine in",
  ],
  [
    /ECONNRESET|terminated unexpectedly|error establishing an SSL/,
    `the other side hung up, so check that the port is PostgreSQL's, and if the server demands TLS set sslmode=verify-full ${IN_THE_ADDRESS}`,
  ],
];

export const postgresCure = (error: unknown): string | undefined =>
  CURES.find(([pattern]) => pattern.test(describeError(error)))?.[1];
