import { useChat } from '@ai-sdk/react';
import type { ChatMessage } from '@bridle/http';
import { lastAssistantMessageIsCompleteWithApprovalResponses } from 'ai';
import { type ReactNode, type SubmitEvent, useState } from 'react';
import { Message } from './message.tsx';

export function Chat({ id, stored }: { id: string; stored: ChatMessage[] }): ReactNode {
  const { messages, status, error, sendMessage, addToolApprovalResponse } = useChat<ChatMessage>({
    id,
    messages: stored,
    resume: true,
    sendAutomaticallyWhen: lastAssistantMessageIsCompleteWithApprovalResponses,
  });
  const [text, setText] = useState('');
  const busy = status === 'submitted' || status === 'streaming';

  function send(event: SubmitEvent): void {
    event.preventDefault();
    if (busy || !text.trim()) return;
    void sendMessage({ text });
    setText('');
  }

  // useChat's own stop() only closes the connection, and the run goes on.
  function stop(): void {
    void fetch(`/api/chat/${id}/stop`, { method: 'POST' });
  }

  return (
    <>
      <main aria-busy={busy}>
        <div role="log">
          {messages.length === 0 && <p className="hint">Try: “The teapot in order 1042 arrived broken.”</p>}
          {messages.map((message) => (
            <Message
              key={message.id}
              message={message}
              // A newer message closes what an older one asked.
              onAnswer={message === messages.at(-1) ? addToolApprovalResponse : undefined}
            />
          ))}
          {error && <p role="alert">{error.message}</p>}
        </div>
      </main>
      <form onSubmit={send}>
        <input aria-label="Message" placeholder="Message" value={text} onChange={(e) => setText(e.target.value)} />
        {busy ? (
          <button key="stop" type="button" onClick={stop}>
            Stop
          </button>
        ) : (
          <button key="send" type="submit" className="primary">
            Send
          </button>
        )}
      </form>
    </>
  );
}
