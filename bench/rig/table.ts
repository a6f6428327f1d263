/** A row with no `met` is context for the rows around it. */
export interface Row {
  figure: string;
  hunch: string;
  peer?: string;
  ratio?: string;
  target?: string;
  met?: boolean;
}

export const amount = (value: number, decimals = 0): string =>
  value.toLocaleString('en-US', { minimumFractionDigits: decimals, maximumFractionDigits: decimals });

export const ms = (value: number, decimals = 0): string => `${amount(value, decimals)} ms`;

export function formatTable(rows: Row[]): string {
  const verdict = (met?: boolean): string => (met === undefined ? '' : met ? 'met' : 'MISSED');
  const header = ['Figure', 'Hunch', 'Peer or baseline', 'Ratio', 'Target', 'Result'];
  const body = rows.map(({ figure, hunch, peer = '', ratio = '', target = '', met }) => [
    figure,
    hunch,
    peer,
    ratio,
    target,
    verdict(met),
  ]);
  const widths = header.map((title, column) => Math.max(title.length, ...body.map((row) => row[column]?.length ?? 0)));
  const line = (cells: string[]): string =>
    `| ${cells.map((cell, column) => cell.padEnd(widths[column] ?? 0)).join(' | ')} |`;
  return [header, widths.map((width) => '-'.repeat(width)), ...body].map(line).join('\n');
}
