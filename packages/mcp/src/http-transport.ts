import { isJSONRPCRequest, ProtocolError, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';

const BROKEN_OFF = { code: -32000, message: 'the connection closed before it answered.' };

type Send = Parameters<StreamableHTTPClientTransport['send']>;

/** Fails a request whose stream has ended for good. The official client would wait for its timeout. */
export class HttpTransport extends StreamableHTTPClientTransport {
  override send(message: Send[0], options?: Send[1]): Promise<void> {
    if (!isJSONRPCRequest(message) || options?.onRequestStreamEnd) return super.send(message, options);
    // A stream also ends after its answer, and then the client ignores this second one.
    const onRequestStreamEnd = (): void => this.onmessage?.({ jsonrpc: '2.0', id: message.id, error: BROKEN_OFF });
    return super.send(message, { ...options, onRequestStreamEnd });
  }
}

/** Whether the error is an answer that the server gave. */
export function isAnswer(error: unknown): boolean {
  return error instanceof ProtocolError && !error.message.endsWith(BROKEN_OFF.message);
}
