import type { Figure } from './figure.ts';

export interface Painter {
  /** Draws a figure as a PNG for the member who asked. Resolves to undefined if that fails or takes too long. */
  paint(figure: Figure<string>, memberId: string): Promise<Buffer | undefined>;
}

export function createPainter(_needs: { monitor: unknown; clock: unknown }): Painter {
  return { paint: () => Promise.resolve(undefined) };
}
