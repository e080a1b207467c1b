import { mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createAgent } from '@bridle/core';
import { loadMcpConfig, mcp } from '@bridle/mcp';
import { modelInfo } from '@bridle/models';
import { chooseModel } from './model.ts';

const model = chooseModel();
const notes = await mkdtemp(join(tmpdir(), 'notes-'));
await writeFile(
  join(notes, 'meeting.md'),
  'The launch moves to May.\nAction: book the hall.\nAction: tell the printer.\n',
);

const servers = await loadMcpConfig(join(import.meta.dirname, '.mcp.json'));
// Only the host can decide to believe a server about which of its tools only read.
if (servers.files) servers.files.trustHints = true;
const plugin = await mcp({ servers, env: { ...process.env, NOTES: notes } });

try {
  for (const { name, tools, error } of plugin.status())
    console.log(`Server ${name}: ${error ?? `${tools.length} tools`}`);

  const result = await createAgent({ model, modelInfo, plugins: [plugin] })
    .run('Read meeting.md, and write its action items to todo.md as a checklist.', {
      // Reads run freely. Anything else comes here, where an application would ask its user.
      onPending({ toolName }) {
        const approved = toolName === 'files__write_file';
        console.log(`${approved ? 'Approved' : 'Refused'}: ${toolName}`);
        return { approved };
      },
    })
    .on('tool-result', ({ toolName, status }) => console.log(`Called ${toolName}: ${status}`));

  console.log(`Agent: ${result.text}\n\ntodo.md:\n${await readFile(join(notes, 'todo.md'), 'utf8')}`);
} finally {
  await plugin.close();
  await rm(notes, { recursive: true });
}
