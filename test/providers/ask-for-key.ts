// The question for a missing key on its own, so that testing it can never reach a service.
import { createUi } from "../../src/cli/terminal-ui.ts";
import { keyFor } from "../../src/providers/service-connect.ts";
import { routeTo, SERVICES } from "../../src/providers/services.ts";

const key = await keyFor(routeTo(SERVICES.get("openai"), { env: {} }), createUi());
console.log(`${key?.length} characters`);
