import type { Client, RequestOptions, Tool } from '@modelcontextprotocol/client';
import { z } from 'zod';
import { isAnswer } from './http-transport.ts';

/** A server's usable tools, and why any other is left out. */
export interface Listing {
  tools: Tool[];
  problems: string[];
}

const MAX_PAGES = 100;
const PAGE = z.looseObject({ tools: z.array(z.unknown()), nextCursor: z.string().nullish() });
// The output schema is dropped: a result that breaks it has had its effect, and the model should still see it.
const TOOL = z.object({
  name: z.string().min(1),
  title: z.string().optional().catch(undefined),
  description: z.string().optional().catch(undefined),
  inputSchema: z.looseObject({ type: z.literal('object').default('object') }).default({ type: 'object' }),
  annotations: z
    .object({ readOnlyHint: z.boolean().optional(), idempotentHint: z.boolean().optional() })
    .optional()
    .catch(undefined),
  execution: z.object({ taskSupport: z.string().optional() }).optional().catch(undefined),
});

/** Reads every page. The client's own `listTools` refuses a whole list for one malformed tool. */
export async function listTools(client: Client, options: RequestOptions): Promise<Listing> {
  const tools = new Map<string, Tool>();
  const problems = new Set<string>();
  const cursors = new Set<string | undefined>();
  let cursor: string | undefined;
  while (client.getServerCapabilities()?.tools && !cursors.has(cursor)) {
    if (cursors.add(cursor).size > MAX_PAGES) {
      problems.add(`only the first ${MAX_PAGES} pages of its tools were read.`);
      break;
    }
    const page: z.infer<typeof PAGE> = await client
      .request({ method: 'tools/list', params: cursor === undefined ? {} : { cursor } }, PAGE, options)
      .catch((error: unknown) => {
        // An empty cursor is a cursor, but some servers end their list with one and then refuse it.
        if (cursor === '' && isAnswer(error)) return { tools: [] };
        throw error;
      });
    for (const listed of page.tools) {
      const { data, error } = TOOL.safeParse(listed);
      const leftOut = `the tool "${(listed as Partial<Tool> | null)?.name}" is left out`;
      if (!data) problems.add(`${leftOut}: its ${error.issues[0]?.path.join('.') || 'definition'} is not valid.`);
      else if (data.execution?.taskSupport === 'required') problems.add(`${leftOut}: it runs only as an MCP task.`);
      else if (!tools.has(data.name)) tools.set(data.name, data as Tool);
    }
    cursor = page.nextCursor ?? undefined;
  }
  // A server that lists in another order next time must not open a new epoch.
  return { tools: [...tools.values()].sort((a, b) => (a.name < b.name ? -1 : 1)), problems: [...problems] };
}
