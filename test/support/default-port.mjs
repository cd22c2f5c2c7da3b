// Preloaded into the tests and every program that they start, so that none can reach a user's own
// Ollama. A connection to port 11434 goes to TEST_DEFAULT_PORT instead, or is refused.
import net from "node:net";
import process from "node:process";

const { connect } = net.Socket.prototype;
net.Socket.prototype.connect = function (...args) {
  const options = Array.isArray(args[0]) ? args[0][0] : args[0];
  if (Number(options?.port) !== 11434) return connect.apply(this, args);
  if (process.env.TEST_DEFAULT_PORT) {
    options.port = Number(process.env.TEST_DEFAULT_PORT);
    return connect.apply(this, args);
  }
  const refusal = { code: "ECONNREFUSED", syscall: "connect" };
  process.nextTick(() => this.destroy(Object.assign(new Error("connect ECONNREFUSED"), refusal)));
  return this;
};
