import { type DynamicToolUIPart, getToolName, type ToolUIPart } from 'ai';
import { type ReactNode, type SubmitEvent, useState } from 'react';
import type { Conversation } from './use-conversation.ts';

const STATES: Record<ToolUIPart['state'], string> = {
  'input-streaming': 'preparing',
  'input-available': 'running',
  'approval-requested': 'needs approval',
  'approval-responded': 'answered',
  'output-available': 'done',
  'output-error': 'failed',
  'output-denied': 'denied',
};

interface CallProps {
  part: ToolUIPart | DynamicToolUIPart;
  /** Whether a newer message follows, which denies what this one asked. */
  replaced: boolean;
  conversation: Conversation;
}

export function Call({ part, replaced, conversation }: CallProps): ReactNode {
  // Kept here, since the form goes away during an answer and comes back if that fails.
  const [amount, setAmount] = useState<string>();
  const state = replaced && part.state === 'approval-requested' ? 'output-denied' : part.state;
  const input = part.input as { euros?: number } | undefined;
  const { id = '', descriptor } = part.approval ?? {};
  const changed = amount !== undefined && Number(amount) !== input?.euros;

  function approve(event: SubmitEvent): void {
    event.preventDefault();
    conversation.answer({ id, approved: true, input: changed ? { ...input, euros: Number(amount) } : undefined });
  }

  return (
    <section className={`call ${state}`}>
      <div className="row">
        <code>
          {getToolName(part)} {JSON.stringify(input)}
        </code>
        <span>{STATES[state]}</span>
      </div>
      {state === 'output-available' && <samp>{JSON.stringify(part.output)}</samp>}
      {state === 'output-error' && <samp>{part.errorText}</samp>}
      {state === 'approval-requested' && (
        <form onSubmit={approve}>
          <p>{(descriptor as { preview?: string } | undefined)?.preview}</p>
          <fieldset className="row" disabled={conversation.busy}>
            {getToolName(part) === 'refund_order' && (
              <label className="row">
                €
                <input
                  aria-label="Amount in euros"
                  type="number"
                  min="0.01"
                  step="0.01"
                  placeholder="In full"
                  required={amount !== undefined}
                  value={amount ?? input?.euros ?? ''}
                  onChange={(e) => setAmount(e.target.value)}
                />
              </label>
            )}
            <div className="row choices">
              <button type="button" onClick={() => conversation.answer({ id, approved: false })}>
                Deny
              </button>
              <button type="submit" className="primary">
                {changed && amount ? `Approve €${amount}` : 'Approve'}
              </button>
            </div>
          </fieldset>
        </form>
      )}
    </section>
  );
}
