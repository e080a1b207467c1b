import type { ChatMessage } from '@bridle/http';
import { type DynamicToolUIPart, getToolName, isToolUIPart, type ToolUIPart } from 'ai';
import type { ReactNode } from 'react';

type OnAnswer = (answer: { id: string; approved: boolean }) => unknown;

const ENDINGS: Record<string, string> = {
  aborted: 'Stopped.',
  limit: 'Stopped at a limit.',
  unverified: 'Finished, but the checks did not pass.',
};

const CALL_STATES: Record<ToolUIPart['state'], string> = {
  'input-streaming': 'preparing',
  'input-available': 'running',
  'approval-requested': 'needs approval',
  'approval-responded': 'answered',
  'output-available': 'done',
  'output-error': 'failed',
  'output-denied': 'denied',
};

/** Everything is rendered as React text, so markup from the model or a tool is shown and never run. */
export function Message({ message, onAnswer }: { message: ChatMessage; onAnswer?: OnAnswer }): ReactNode {
  const status = message.metadata?.status;
  const verdict = message.parts.find((part) => part.type === 'data-verdict')?.data;
  return (
    <article className={message.role} data-status={status}>
      {message.parts.map((part, index) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: parts have no ids, and only the last ones ever change places
        <Part key={index} part={part} onAnswer={onAnswer} />
      ))}
      {verdict && (status === 'completed' || status === 'unverified') && (
        <ul className="verdict" aria-label="Checks">
          {verdict.items.map((item) => (
            <li key={item.id} className={item.status}>
              <b>{item.status}</b> {item.description}
            </li>
          ))}
        </ul>
      )}
      {status && ENDINGS[status] && <p className="hint">{ENDINGS[status]}</p>}
    </article>
  );
}

function Part({ part, onAnswer }: { part: ChatMessage['parts'][number]; onAnswer?: OnAnswer }): ReactNode {
  if (part.type === 'text') return <p>{part.text}</p>;
  if (part.type === 'reasoning') return <p className="reasoning">{part.text}</p>;
  return isToolUIPart(part) ? <Call part={part} onAnswer={onAnswer} /> : null;
}

function Call({ part, onAnswer }: { part: ToolUIPart | DynamicToolUIPart; onAnswer?: OnAnswer }): ReactNode {
  const { state, approval } = part;
  const preview = (approval?.descriptor as { preview?: string } | undefined)?.preview;
  return (
    <section className={`call ${state}`}>
      <div>
        <code>
          {getToolName(part)} {JSON.stringify(part.input)}
        </code>
        <span>{CALL_STATES[state]}</span>
      </div>
      {state === 'output-available' && <samp>{JSON.stringify(part.output)}</samp>}
      {state === 'output-error' && <samp>{part.errorText}</samp>}
      {state === 'approval-requested' && onAnswer && (
        <div className="question">
          <p>{preview}</p>
          <button type="button" onClick={() => onAnswer({ id: approval.id, approved: false })}>
            Deny
          </button>
          <button type="button" className="primary" onClick={() => onAnswer({ id: approval.id, approved: true })}>
            Approve
          </button>
        </div>
      )}
    </section>
  );
}
