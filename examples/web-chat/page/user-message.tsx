import type { ChatMessage } from '@bridle/http';
import { type ReactNode, type SubmitEvent, useState } from 'react';
import type { Conversation, Unsent } from './use-conversation.ts';

export function UserMessage({
  message,
  conversation,
}: {
  message: ChatMessage;
  conversation: Conversation;
}): ReactNode {
  const text = message.parts.map((part) => (part.type === 'text' ? part.text : '')).join('');
  const [draft, setDraft] = useState<string>();

  async function save(event: SubmitEvent): Promise<void> {
    event.preventDefault();
    setDraft(undefined);
    if (!draft?.trim() || draft === text) return;
    if (!(await conversation.edit(message.id, draft))) setDraft(draft);
  }

  if (draft === undefined) {
    return (
      <article className="user">
        <p className="bubble">{text}</p>
        <button type="button" className="quiet" disabled={conversation.busy} onClick={() => setDraft(text)}>
          Edit
        </button>
      </article>
    );
  }
  return (
    <article>
      <form className="row" onSubmit={save}>
        {/* biome-ignore lint/a11y/noAutofocus: the field takes the place of the button that had the focus */}
        <input aria-label="New text" autoFocus value={draft} onChange={(e) => setDraft(e.target.value)} />
        <button type="button" onClick={() => setDraft(undefined)}>
          Cancel
        </button>
        <button type="submit" className="primary" disabled={conversation.busy}>
          Save
        </button>
      </form>
    </article>
  );
}

export function UnsentMessage({ unsent, conversation }: { unsent: Unsent; conversation: Conversation }): ReactNode {
  const { id, text, failure } = unsent;
  return (
    <article className="user unsent">
      <p className="bubble">{text}</p>
      {failure ? <p role="alert">Not sent. {failure}</p> : <p className="hint">Goes out when this reply is done.</p>}
      {failure && (
        <button type="button" className="quiet" onClick={() => conversation.send(text, id)}>
          Retry
        </button>
      )}
      <button type="button" className="quiet" onClick={() => conversation.discard(id)}>
        Discard
      </button>
    </article>
  );
}
