export type Failure = 'overloaded' | 'rate' | 'quota' | 'auth' | 'overflow';

/** An `input` that is a string is sent as it is, so it can be broken JSON. `server`: Anthropic would run it. */
export type ScriptedCall = { toolName: string; input?: unknown; id?: string; server?: boolean };

/** What the scripted model behind a simulated API does next. A string is its text. */
export type Reply =
  | string
  | {
      reasoning?: string;
      text?: string;
      calls?: ScriptedCall[];
      /** In place of the three above, for any other order. */
      parts?: ({ reasoning: string } | { text: string } | ScriptedCall)[];
      /** Default: `calls` with calls, otherwise `stop`. `malformed` is Gemini's, `pause` Anthropic's. */
      finish?: 'stop' | 'calls' | 'length' | 'malformed' | 'pause';
      /** After the content, in place of the proper ending. */
      breaks?: 'close' | 'overloaded' | 'overflow' | 'stall' | 'keep-alive';
      /** An HTTP error in the API's own shape. */
      fail?: Failure;
      retryAfterSeconds?: number;
      /** A 400 with this message, as if a rule had been broken. */
      refuse?: string;
      code?: string;
    };

/** The reply's content in order, with ids in the API's style and arguments as text. */
export function replyParts({ reasoning, text, calls = [], parts }, mintId) {
  const all = parts ?? [
    ...(reasoning === undefined ? [] : [{ reasoning }]),
    ...(text === undefined ? [] : [{ text }]),
    ...calls,
  ];
  return all.map((part) => {
    if ('reasoning' in part) return { type: 'reasoning', text: part.reasoning };
    if ('text' in part) return { type: 'text', text: part.text };
    const { toolName: name, input = {}, id = mintId(name), server } = part;
    return {
      type: server ? 'server-call' : 'call',
      id,
      name,
      text: typeof input === 'string' ? input : JSON.stringify(input),
    };
  });
}

/** Two deltas, so that a consumer has to join them. */
export function halves(text) {
  const points = [...text];
  return [points.slice(0, points.length >> 1).join(''), points.slice(points.length >> 1).join('')].filter(Boolean);
}

export const data = (value) => `data: ${JSON.stringify(value)}\n\n`;
export const event = (type, value = {}) => `event: ${type}\n${data({ type, ...value })}`;
