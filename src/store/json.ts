import type * as z from 'zod';

/** Parses stored JSON, or returns nothing. The error is dropped on purpose, since it could quote a secret number. */
export function parseStored<Value>(schema: z.ZodType<Value>, json: string): Value | undefined {
  try {
    return schema.parse(JSON.parse(json));
  } catch {
    return undefined;
  }
}
