'use client';
import { useChat } from '@ai-sdk/react';
import { lastAssistantMessageIsCompleteWithApprovalResponses } from 'ai';

export default function Page() {
  const { messages, sendMessage, addToolApprovalResponse } = useChat({
    id: 'chat',
    sendAutomaticallyWhen: lastAssistantMessageIsCompleteWithApprovalResponses,
  });
  const parts = messages.flatMap((message) => message.parts);
  const asking = parts.find((part) => part.state === 'approval-requested');
  return (
    <main>
      <p>{parts.map((part) => part.text ?? part.output).join(' ')}</p>
      <button type="button" onClick={() => sendMessage({ text: 'Refund me.' })}>
        Send
      </button>
      {asking && (
        <button type="button" onClick={() => addToolApprovalResponse({ id: asking.approval.id, approved: true })}>
          Approve
        </button>
      )}
    </main>
  );
}
