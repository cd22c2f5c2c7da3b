// Makes every host name unknown, so that a request that misses a test's own server can reach nothing.
import dns from "node:dns";
import { isIP } from "node:net";

const { lookup } = dns;
dns.lookup = (name, ...rest) => {
  if (isIP(name)) return lookup(name, ...rest);
  const unknown = { code: "ENOTFOUND", syscall: "getaddrinfo" };
  rest.at(-1)(Object.assign(new Error(`getaddrinfo ENOTFOUND ${name}`), unknown));
};
