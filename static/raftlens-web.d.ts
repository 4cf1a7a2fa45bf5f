// The exports of web/src, for checking the scripts beside this file.

export default function init(): Promise<unknown>;

export function startPage(root: Element): void;

export function loadTheRest(): Promise<boolean>;

export class Widget {
  constructor(onChange: () => void);
  mount(root: Element, panels: string | null, controls: string | null, isFigure: boolean, playground: string | null): void;
  reset(): void;
  unmount(): void;
  open(text: string, start: number, fileSize?: number): void;
  openLink(fragment: string): void;
  compare(change: string): void;
  run(lines: string): void;
  play(): void;
  pause(): void;
  seek(cursor: number): void;
  seekChapter(number: string): void;
  state(): string;
  notice(): string | undefined;
  reports(known: number): string;
  status(): Uint32Array;
  free(): void;
}
