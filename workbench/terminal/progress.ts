/** A run that is over sooner says nothing. */
const QUIET_MS = 1000;
const INTERVAL_MS = { terminal: 200, log: 10_000 };

export interface Progress {
  /** `text` is only asked for when it will be shown. */
  update(text: () => string): void;
  end(): void;
}

/** On a terminal, one line that is redrawn and then cleared. In a log, a line now and then. */
export function progressOn(stream: NodeJS.WriteStream): Progress {
  const redraws = stream.isTTY && process.env.TERM !== "dumb";
  let due = performance.now() + QUIET_MS;
  let drawn = false;
  return {
    update(text) {
      if (performance.now() < due) return;
      due = performance.now() + (redraws ? INTERVAL_MS.terminal : INTERVAL_MS.log);
      drawn = redraws;
      stream.write(redraws ? `\r\x1b[K${text()}` : `${text()}\n`);
    },
    end() {
      if (drawn) stream.write("\r\x1b[K");
    },
  };
}
