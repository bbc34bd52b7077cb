/** Work that is over before `first` says nothing. */
const DELAY_MS = { terminal: { first: 1000, next: 100 }, log: { first: 2000, next: 5000 } };
const CLEAR_LINE = "\r\x1b[K";

export type ShowProgress = (text: string) => void;

/** Shows what long work is doing: on one line of a terminal, which is cleared at the end, or now and then in a log. */
export async function withProgress<Result>(
  work: (show: ShowProgress) => Result | Promise<Result>,
  stream: NodeJS.WriteStream = process.stderr,
): Promise<Result> {
  const inPlace = stream.isTTY && process.env.TERM !== "dumb";
  const delay = inPlace ? DELAY_MS.terminal : DELAY_MS.log;
  let [latest, shown] = ["", ""];
  let due = performance.now() + delay.first;

  function draw(): void {
    if (latest === shown || performance.now() < due) return;
    stream.write(inPlace ? CLEAR_LINE + latest : `${latest}\n`);
    shown = latest;
    due = performance.now() + delay.next;
  }

  // Work that waits, as for a judge, reports once and then no more.
  const timer = setInterval(draw, DELAY_MS.terminal.next).unref();
  try {
    return await work((text) => {
      latest = text;
      draw();
    });
  } finally {
    clearInterval(timer);
    if (inPlace && shown) stream.write(CLEAR_LINE);
  }
}
