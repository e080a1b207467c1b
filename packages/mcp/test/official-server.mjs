// A stdio server on the official SDK. With the argument `modern` it speaks only the protocol of 2026-07-28.
import { inputRequired, McpServer } from '@modelcontextprotocol/server';
import { serveStdio } from '@modelcontextprotocol/server/stdio';
import { z } from 'zod';

const say = (text) => ({ content: [{ type: 'text', text }] });
const message = (role, content) => ({ role, content: typeof content === 'string' ? say(content).content[0] : content });

function create() {
  const server = new McpServer({ name: 'crm', version: '1' });
  server.registerTool('enable_reports', {}, () => {
    server.registerTool('run_report', {}, () => say('42 leads.'));
    return say('Enabled.');
  });
  server.registerTool('ask', {}, (ctx) => {
    const answer = ctx.mcpReq.inputResponses?.who;
    if (answer) return say(`Hello, ${answer.content.name}`);
    const requestedSchema = { type: 'object', properties: { name: { type: 'string' } } };
    return inputRequired({ inputRequests: { who: inputRequired.elicit({ message: 'Who?', requestedSchema }) } });
  });
  const argsSchema = z.object({ city: z.string(), wishes: z.string().optional() });
  server.registerPrompt('trip', { description: 'Plan a trip', argsSchema }, (args) => ({
    messages: [message('user', JSON.stringify(args))],
  }));
  server.registerPrompt('debug', {}, () => ({
    messages: [message('user', 'It fails.'), message('assistant', 'What did you try?')],
  }));
  server.registerPrompt('logo', {}, () => ({
    messages: [message('user', 'Describe:'), message('user', { type: 'image', mimeType: 'image/png', data: 'AAAA' })],
  }));
  return server;
}

serveStdio(create, { legacy: process.argv[2] === 'modern' ? 'reject' : 'serve' });
