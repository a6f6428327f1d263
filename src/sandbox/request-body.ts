// Parses a request's body, which is JSON or, with uploads, multipart form data.
import { ApiError } from './errors.ts';

export interface Upload {
  /** The n of `files[n]`. */
  index: string;
  name: string;
  contentType: string;
  bytes: Buffer;
}

export interface RequestBody {
  json?: unknown;
  uploads: Upload[];
  /**
   * Why the body could not be parsed. The route throws this later, since a bad token or a rate limit is reported first.
   */
  error?: ApiError;
}

function* multipartParts(raw: Buffer, boundary: string): Generator<{ head: string; bytes: Buffer }> {
  const delimiter = `--${boundary}`;
  let start = raw.indexOf(delimiter);
  for (let end; start >= 0 && (end = raw.indexOf(`\r\n${delimiter}`, start)) >= 0; start = end + 2) {
    const headEnd = raw.indexOf('\r\n\r\n', start);
    yield { head: raw.toString('utf8', start, headEnd), bytes: raw.subarray(headEnd + 4, end) };
  }
}

function parseMultipart(raw: Buffer, boundary: string): RequestBody {
  const body: RequestBody = { json: {}, uploads: [] };
  for (const { head, bytes } of multipartParts(raw, boundary)) {
    const [, index, name] = /name="files\[(\d+)\]"; filename="(.*)"/.exec(head) ?? [];
    const contentType = /^content-type: (.*)$/im.exec(head)?.[1] ?? 'application/octet-stream';
    if (index !== undefined && name !== undefined) body.uploads.push({ index, name, contentType, bytes });
    else if (head.includes('name="payload_json"')) body.json = JSON.parse(bytes.toString());
  }
  return body;
}

export function parseBody(raw: Buffer, contentType = ''): RequestBody {
  const boundary = /^multipart\/form-data;.*boundary="?([^";]+)/.exec(contentType)?.[1];
  try {
    if (boundary !== undefined) return parseMultipart(raw, boundary);
    const isJson = contentType.startsWith('application/json') && raw.length > 0;
    return { json: isJson ? JSON.parse(raw.toString()) : undefined, uploads: [] };
  } catch {
    return { uploads: [], error: new ApiError(50109) };
  }
}
