// The page forbids itself to turn text into code, so zod must not try, or the browser would complain.
import { config } from "zod";

config({ jitless: true });
