// What a route is, how a request finds its route, and how its body is validated.
import type * as z from 'zod';
import { invalid } from '../errors.ts';
import type { RouteName, Scope } from '../model.ts';
import type { Upload } from '../request-body.ts';
import type { State } from '../state.ts';

export interface Call {
  params: Partial<Record<string, string>>;
  query: URLSearchParams;
  json: unknown;
  uploads: Upload[];
}

export interface Reply {
  status: number;
  /** JSON, or a page of HTML. */
  body?: object | string;
  headers?: Record<string, string>;
  code?: number;
  scope?: Scope;
}

export interface Route {
  name: RouteName;
  method: string;
  pattern: RegExp;
  /** Returns the answer's JSON, or nothing for a 204. Refuses by throwing an ApiError. */
  handle: (state: State, call: Call) => object | undefined;
}

/**
 * Defines a route. `line` reads like `GET /channels/:channel`. A route with a `:token` needs no other authorisation.
 */
export function route(name: RouteName, line: string, handle: Route['handle']): Route {
  const [method = '', path = ''] = line.split(' ');
  return { name, method, pattern: new RegExp(`^${path.replace(/:(\w+)/g, '(?<$1>[^/]+)')}$`), handle };
}

export function findRoute(
  routes: Route[],
  method: string,
  path: string,
): { route: Route; params?: Call['params'] } | undefined {
  for (const candidate of routes) {
    const match = candidate.method === method && candidate.pattern.exec(path);
    if (match) return { route: candidate, params: match.groups };
  }
  return undefined;
}

export function validate<Output>(schema: z.ZodType<Output>, json: unknown): Output {
  const { success, data, error } = schema.safeParse(json);
  if (success) return data;
  throw invalid(error.issues.map(({ path, message }) => `${path.join('.') || 'body'}: ${message}`).join('; '));
}

export const areUnique = (values: unknown[]): boolean => new Set(values).size === values.length;
