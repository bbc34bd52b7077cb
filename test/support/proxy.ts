import { createServer } from "node:http";
import { connect } from "node:net";
import { onTestFinished } from "vitest";

/**
 * A loopback proxy that keeps each request's line and credentials, and reaches no host that it is asked for.
 * Everything goes to the loopback server `behind`. Without one, it answers with `status`, or does "stall" or "drop".
 */
export async function serveProxy({ behind, status = 403 } = {}) {
  const [seen, sockets] = [[], []];
  const note = ({ method, url, headers }) =>
    seen.push({ line: `${method} ${url}`, login: headers["proxy-authorization"] });
  const server = createServer(async (request, response) => {
    note(request);
    if (!behind) return response.writeHead(status).end();
    const { authorization = "" } = request.headers;
    const sent = { method: "POST", headers: { authorization }, body: Buffer.concat(await request.toArray()) };
    const reply = await fetch(behind + new URL(request.url).pathname, sent);
    response.writeHead(reply.status).end(await reply.text());
  });
  server.on("connect", (request, socket) => {
    note(request);
    sockets.push(socket.on("error", () => {}));
    if (status === "stall") return;
    if (status === "drop") return socket.destroy();
    if (!behind) return socket.end(`HTTP/1.1 ${status} No\r\n\r\n`);
    socket.write("HTTP/1.1 200 OK\r\n\r\n");
    const onward = connect(new URL(behind).port, "127.0.0.1").on("error", () => {});
    socket.pipe(onward).pipe(socket);
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  onTestFinished(() => {
    for (const socket of sockets) socket.destroy();
    server.close().closeAllConnections();
  });
  return { url: `http://127.0.0.1:${server.address().port}`, seen };
}
