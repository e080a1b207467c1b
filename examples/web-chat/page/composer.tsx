import { type ReactNode, type SubmitEvent, useState } from 'react';

export function Composer({ onSend, onStop }: { onSend(text: string): void; onStop?(): void }): ReactNode {
  const [text, setText] = useState('');

  function submit(event: SubmitEvent): void {
    event.preventDefault();
    if (!text.trim()) return;
    onSend(text);
    setText('');
  }

  // Send never gives its place to Stop, where the second half of a double click would land.
  return (
    <form className="row" onSubmit={submit}>
      <input aria-label="Message" placeholder="Message" value={text} onChange={(e) => setText(e.target.value)} />
      {onStop && (
        <button type="button" onClick={onStop}>
          Stop
        </button>
      )}
      <button type="submit" className="primary">
        Send
      </button>
    </form>
  );
}
