import type { ChatMessage } from '@bridle/http';
import { type ReactNode, useRef } from 'react';
import { ChatList } from './chat-list.tsx';
import { Composer } from './composer.tsx';
import { Reply } from './reply.tsx';
import { useConversation } from './use-conversation.ts';
import { UnsentMessage, UserMessage } from './user-message.tsx';

export function Chat({ id, stored }: { id: string; stored: ChatMessage[] }): ReactNode {
  const conversation = useConversation(id, stored);
  const { messages, outbox, busy, problem } = conversation;
  const scroller = useRef<HTMLElement>(null);

  function send(text: string): void {
    conversation.send(text);
    // The column is reversed, so 0 is its end.
    scroller.current?.scrollTo({ top: 0 });
  }

  return (
    <>
      <header>
        <button type="button" popoverTarget="chats">
          Chats
        </button>
        <h1>Order desk</h1>
        <a href="/">New chat</a>
      </header>
      <ChatList current={id} changes={conversation.changes} />
      <main ref={scroller} aria-busy={busy}>
        <div role="log">
          {messages.length + outbox.length === 0 && (
            <p className="hint">Try: “The teapot in order 1042 arrived broken.”</p>
          )}
          {messages.map((message) =>
            message.role === 'user' ? (
              <UserMessage key={message.id} message={message} conversation={conversation} />
            ) : (
              <Reply key={message.id} message={message} conversation={conversation} />
            ),
          )}
          {outbox.map((unsent) => (
            <UnsentMessage key={unsent.id} unsent={unsent} conversation={conversation} />
          ))}
        </div>
      </main>
      <footer>
        {problem && <p role="alert">{problem}</p>}
        <Composer onSend={send} onStop={busy ? conversation.stop : undefined} />
      </footer>
    </>
  );
}
