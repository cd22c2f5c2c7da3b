// The server behind `ui`. It serves one page, to this computer's own browser and to no other site.
import { Hono } from "hono";
import type { Context, MiddlewareHandler } from "hono";
import { bodyLimit } from "hono/body-limit";
import { stream } from "hono/streaming";
import type * as z from "zod";
import { messageOf, ModelError, UsageError } from "../../core/errors.ts";
import { chatOrder, playOrder } from "../../report/html/served.ts";
import { isFromAnotherSite, listen } from "../listen.ts";
import type { Listening } from "../listen.ts";
import type { Job, Studio, Tell } from "./studio.ts";

const MOST_BODY_BYTES = 1_000_000;

export async function serveUi(studio: Studio, port = 0): Promise<Listening> {
  const app = new Hono()
    .use(onlyOurOwnPage, bodyLimit({ maxSize: MOST_BODY_BYTES }))
    .get("/", async (c) => c.html(await studio.page()))
    .get("/api/home", (c) => c.json(studio.home()))
    .get("/api/run", (c) => c.json(studio.open(c.req.query("name") ?? "")))
    .post("/api/play", (c) => carryOut(c, studio, playOrder, studio.play))
    .post("/api/chat", (c) => carryOut(c, studio, chatOrder, studio.chat))
    // The only error that has a status of its own is the one from bodyLimit.
    .onError((error, c) =>
      c.text(error.message, error instanceof UsageError ? 400 : "status" in error ? 413 : 500),
    );

  const server = await listen(app, port);
  return {
    url: `${server.url}/`,
    async [Symbol.asyncDispose]() {
      await server[Symbol.asyncDispose]();
      await studio.whenIdle();
    },
  };
}

const onlyOurOwnPage: MiddlewareHandler = async (c, next) => {
  if (isFromAnotherSite(c))
    return c.text("history-lab answers only its own page. Open the address that it printed.", 403);
  c.header("x-frame-options", "DENY");
  c.header("cache-control", "no-store");
  return next();
};

async function carryOut<Order>(
  c: Context,
  studio: Studio,
  schema: z.ZodType<Order>,
  job: Job<Order>,
): Promise<Response> {
  const { data: order, error } = schema.safeParse(await c.req.json().catch(() => undefined));
  if (error) throw new UsageError(`That request is not valid: ${error.issues[0]?.message}.`);
  c.header("content-type", "application/x-ndjson");
  return stream(c, async (lines) => {
    // The job ends when the page is closed, or its Stop is pressed.
    const gone = new AbortController();
    lines.onAbort(() => gone.abort());
    let written: Promise<unknown> = Promise.resolve();
    const tell: Tell = (happening) => void (written = lines.writeln(JSON.stringify(happening)));
    try {
      await studio.enqueue(job, order, tell, gone.signal);
      tell({ type: "ended" });
    } catch (error) {
      const isExpected =
        error instanceof UsageError ||
        error instanceof ModelError ||
        Object(error).name === "AbortError";
      tell({ type: "ended", problem: messageOf(error) });
      if (!isExpected) throw error;
    } finally {
      await written;
    }
  });
}
