export { logFileNames, logFolder } from "./files.js";
export { readLog } from "./read.js";
export { eventsOf, isLogRecord, LOG_FORMAT, type LogEntry, type LogRecord, type Phase } from "./record.js";
export { redactCall } from "./redact.js";
export { appendToLog, type LogOptions } from "./write.js";
