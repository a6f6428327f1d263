// What a process has used together with its children, as Linux counts it.
import { readdirSync, readFileSync } from 'node:fs';

/** /proc counts CPU time in hundredths of a second. */
const MS_A_TICK = 10;

const read = (pid: number, file: string): string => readFileSync(`/proc/${pid}/${file}`, 'utf8');

function familyOf(pid: number): number[] {
  const children = readdirSync(`/proc/${pid}/task`).flatMap(
    (task) => read(pid, `task/${task}/children`).match(/\d+/g) ?? [],
  );
  return [pid, ...children.map(Number).flatMap(familyOf)];
}

const overFamily = (pid: number, usage: (pid: number) => number): number =>
  familyOf(pid).reduce((sum, one) => sum + usage(one), 0);

export const parentOf = (pid: number): number => Number(/PPid:\s*(\d+)/.exec(read(pid, 'status'))?.[1]);

/** CPU time, including that of children that have exited. */
export const cpuMsOf = (pid: number): number =>
  overFamily(pid, (one) => {
    const fields = read(one, 'stat').split(') ')[1]?.split(' ') ?? [];
    return MS_A_TICK * fields.slice(11, 15).reduce((sum, ticks) => sum + Number(ticks), 0);
  });

/** `VmRSS` is what is resident now, and `VmHWM` the most that ever was. */
export const megabytesOf = (pid: number, field: 'VmRSS' | 'VmHWM'): number =>
  overFamily(pid, (one) => Number(new RegExp(`${field}:\\s*(\\d+)`).exec(read(one, 'status'))?.[1]) / 1024);
