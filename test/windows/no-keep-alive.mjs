// Wine 8 refuses the socket option that Node's own fetch sets, and the connection fails with it.
// history-lab does not need this. The chat program that stands in for a student's does.
import net from "node:net";

net.Socket.prototype.setKeepAlive = function () {
  return this;
};
