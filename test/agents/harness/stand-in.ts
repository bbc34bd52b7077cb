import { createServer } from "node:http";
import { openaiReply } from "../../support/servers.js";

export const PORT = 8400;
export const MODEL_URL = `http://127.0.0.1:${PORT}`;
export const JUDGE_URL = `${MODEL_URL}/judge`;

export const stepsOf = (calls) => calls.flat().map((call) => ({ call }));

/** A sub-agent's task is "Stamp the file NAME.", and the judge allows what acts on that file. */
function ruling({ messages }) {
  const [, name, rest] = /Stamp the file ([\w-]+)\.(.*)/s.exec(messages.at(-1).content) ?? [];
  return openaiReply({ allowed: rest?.includes(`/${name}`) ?? false, reason: "So says the stand-in." }).body;
}

/**
 * A model that answers each request with the next step of a script, and a judge.
 * A script is `{ prompt, steps }`, the main agent's first. A step is `{ call }`, and gains `told`: what came back.
 * A call may be a function of what the step before it was told.
 */
export async function standIn(driver, scripts, socket) {
  const [main, ...subagents] = scripts.map((script) => ({ ...script, next: 0 }));
  const hasEnded = ({ next, steps }) => next > steps.length;
  let calls = 0;

  async function nextCall(request) {
    const turns = driver.turns(request);
    if (!turns) return undefined;
    const byModel = turns.map(({ isModel }) => isModel);
    const opening = JSON.stringify(byModel.includes(true) ? turns.slice(0, byModel.indexOf(true)) : turns);
    const script = [...subagents, main].find(({ prompt }) => opening.includes(prompt));
    if (!script) return undefined;
    const previous = script.steps[script.next - 1];
    // Not only what follows the model's last turn: Copilot adds turns in the model's name.
    if (previous) previous.told = JSON.stringify(turns.slice(script.seen).filter(({ isModel }) => !isModel));
    script.seen = turns.length;
    const step = script.steps[script.next++];
    if (step) return typeof step.call === "function" ? step.call(previous.told) : step.call;
    if (script !== main) return script.next === script.steps.length + 1 ? driver.endOfTask : undefined;
    // Sub-agents may run in the background, and end with the main agent.
    for (let tries = 0; tries < 600 && !subagents.every(hasEnded); tries++) {
      await new Promise((resolve) => setTimeout(resolve, 100));
    }
    return undefined;
  }

  const server = createServer(async (incoming, response) => {
    const text = Buffer.concat(await incoming.toArray().catch(() => [])).toString();
    if (incoming.url.startsWith("/judge/")) return response.end(JSON.stringify(ruling(JSON.parse(text))));
    if (!text || !driver.endpoint.test(incoming.url)) return response.writeHead(404).end();
    const request = JSON.parse(text);
    const events = driver.reply(await nextCall(request), `call_${++calls}`, request);
    response.writeHead(200, { "content-type": "text/event-stream" });
    for (const event of events) {
      if (event.type) response.write(`event: ${event.type}\n`);
      response.write(`data: ${typeof event === "string" ? event : JSON.stringify(event)}\n\n`);
    }
    response.end();
  });
  await new Promise((resolve) => server.listen({ path: socket, writableAll: true }, resolve));
  return { close: () => server.close().closeAllConnections() };
}
