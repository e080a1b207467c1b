import { createRoot } from 'react-dom/client';
import { loadThread } from './api.ts';
import { Chat } from './chat.tsx';

// The chat's id is in the address, so a reload or a bookmark finds the same thread.
const id = new URLSearchParams(location.search).get('chat') ?? crypto.randomUUID();
history.replaceState(null, '', `?${new URLSearchParams({ chat: id })}`);

const root = createRoot(document.getElementById('app') as HTMLElement);
loadThread(id).then(
  ({ messages }) => root.render(<Chat id={id} stored={messages} />),
  (error: Error) =>
    root.render(
      <header>
        <p role="alert">{error.message}</p>
        <a href="/">New chat</a>
      </header>,
    ),
);
