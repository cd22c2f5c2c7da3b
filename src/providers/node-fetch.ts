import type { ConnectOptions, Fetch } from "./model.ts";

export const nodeFetch: (env: ConnectOptions["env"], timeoutSeconds: number) => Fetch = () => fetch;
