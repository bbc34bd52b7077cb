import { eventsOf, isLogRecord, LOG_FORMAT } from "../../../runtime/log/record.js";
import { UserError } from "../../../runtime/user-error.js";
import type { LineFormat } from "../format.js";

export const eventLog: LineFormat = {
  recognises: (line) => "v" in line && "event_index" in line,
  read(line) {
    if (Number(line.v) > LOG_FORMAT) throw new UserError("a later release of policyc logged it");
    if (!isLogRecord(line)) throw new UserError("it is a damaged record of the event log");
    if (line.self_test) return [];
    if (line.events.length === 0) throw new UserError("the hook could not read this call either");
    return [{ events: eventsOf(line) }];
  },
};
