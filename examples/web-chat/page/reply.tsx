import type { ChatMessage } from '@bridle/http';
import { isToolUIPart } from 'ai';
import type { ReactNode } from 'react';
import { Call } from './call.tsx';
import type { Conversation } from './use-conversation.ts';

const ENDINGS: Record<string, string> = {
  aborted: 'Stopped.',
  limit: 'Stopped at a limit.',
  unverified: 'Finished, but the checks did not pass.',
  failed: 'The assistant could not finish this reply.',
};

/** Everything is rendered as React text, so markup from the model or a tool is shown and never run. */
export function Reply({ message, conversation }: { message: ChatMessage; conversation: Conversation }): ReactNode {
  const status = message.metadata?.status;
  const last = message === conversation.messages.at(-1);

  function renderPart(part: ChatMessage['parts'][number], index: number): ReactNode {
    if (part.type === 'text' || part.type === 'reasoning') {
      return (
        <p key={index} className={part.type}>
          {part.text}
        </p>
      );
    }
    if (!isToolUIPart(part)) return null;
    return <Call key={part.toolCallId} part={part} replaced={!last} conversation={conversation} />;
  }

  return (
    <article className="assistant" data-status={status}>
      {message.parts.map(renderPart)}
      <Sources message={message} />
      {(status === 'completed' || status === 'unverified') && <Checks message={message} />}
      {status && ENDINGS[status] && <p className={status === 'failed' ? 'error' : 'hint'}>{ENDINGS[status]}</p>}
      {last && !conversation.busy && status === 'failed' && (
        <button type="button" onClick={conversation.retry}>
          Retry
        </button>
      )}
      {last && !conversation.busy && status !== 'failed' && status !== 'waiting' && (
        <button type="button" className="quiet" onClick={() => conversation.regenerate(message.id)}>
          Regenerate
        </button>
      )}
    </article>
  );
}

function Sources({ message }: { message: ChatMessage }): ReactNode {
  const sources = message.parts.filter((part) => part.type === 'source-url' || part.type === 'source-document');
  if (sources.length === 0) return null;
  return (
    <ol className="sources" aria-label="Sources">
      {sources.map((source) => (
        <li key={source.sourceId}>
          {source.type === 'source-url' && /^https?:/.test(source.url) ? (
            <a href={source.url} target="_blank" rel="noreferrer">
              {source.title || source.url}
            </a>
          ) : (
            source.title
          )}
        </li>
      ))}
    </ol>
  );
}

function Checks({ message }: { message: ChatMessage }): ReactNode {
  const verdict = message.parts.find((part) => part.type === 'data-verdict')?.data;
  return (
    <ul className="verdict" aria-label="Checks">
      {verdict?.items.map((item) => (
        <li key={item.id} className={item.status}>
          <b>{item.status}</b> {item.description}
        </li>
      ))}
    </ul>
  );
}
