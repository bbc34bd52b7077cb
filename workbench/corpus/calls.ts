import type { TranscriptSession } from "../../runtime/agents/adapter.js";
import { toolEvents } from "../../runtime/agents/mapping/index.js";
import { decoded, isObject } from "../../runtime/agents/payload.js";
import { readEvent } from "../../runtime/engine/events/read.js";
import type { PolicyEvent } from "../../runtime/engine/types.js";
import { thisProcess } from "../../runtime/this-process.js";
import { messageOf, UserError } from "../../runtime/user-error.js";
import type { Line } from "../lines.js";
import type { FolderDefaults } from "./folders.js";
import { FORMATS, type Recorded, type RecordedCall, type ToolUse } from "./formats.js";
import type { Unread } from "./unread.js";

const COMMAND_LIST = /\.txt$/i;
const LOOKS_LIKE_JSON = /^\s*(?:\[\s*)?\{\s*"/;

export type { RecordedCall };

/** Turns the lines of one file, in order, into calls. */
export class CallReader {
  readonly #session: TranscriptSession = {};
  readonly #caller = thisProcess();
  readonly #listsCommands: boolean;
  #inTranscript = false;

  constructor(
    readonly file: string,
    readonly defaults: FolderDefaults,
    readonly unread: Unread,
  ) {
    this.#listsCommands = COMMAND_LIST.test(file);
  }

  callsOn(line: Line): RecordedCall[] {
    const source = `${this.file}:${line.number}`;
    const attempt = <Item>(read: () => Item[]): Item[] => {
      try {
        return read();
      } catch (error) {
        this.unread.add(messageOf(error), source);
        return [];
      }
    };
    return attempt(() => this.#recordedOn(line)).flatMap((call) =>
      attempt(() => [{ ...("partly" in call && call), events: this.#eventsOf(call), source }]),
    );
  }

  #recordedOn(given: Line): Recorded[] {
    if ("fault" in given) throw new UserError(given.fault);
    const { text } = given;
    if (text.trim() === "") return [];
    if (this.#listsCommands && !LOOKS_LIKE_JSON.test(text)) {
      return text.trimStart().startsWith("#") ? [] : [{ events: [{ type: "shell", command: text }] }];
    }
    const line = decoded(text);
    if (!isObject(line)) throw new UserError("it is not a JSON object on one line");
    const format = FORMATS.find(({ recognises }) => recognises(line));
    if (format === undefined) {
      if (this.#inTranscript && !("command" in line)) return [];
      throw new UserError("it has neither a `command` nor a known `type`");
    }
    this.#inTranscript = format.isTranscript === true;
    return format.read(line, this.#session);
  }

  #eventsOf(call: Recorded): PolicyEvent[] {
    const events = "events" in call ? call.events : this.#mapped(call);
    return events.map((event) => ({ ...event, ...this.defaults.ofEvent(readEvent(event).event) }));
  }

  #mapped({ adapter, toolName, input }: ToolUse): PolicyEvent[] {
    if (typeof toolName !== "string" || toolName === "") throw new UserError("the call names no tool");
    return toolEvents(adapter, { toolName, input, ...this.defaults.ofSession(this.#session) }, this.#caller);
  }
}
