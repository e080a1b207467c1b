import { signIn } from '../../setup/servers.ts';
import { count, oneLine, plain } from '../../text/plain.ts';
import { bold, dim, green, red } from '../../text/style.ts';
import type { SlashCommand } from './slash-command.ts';

/** `reload` reads the commands again, since a server that connects brings its prompts. */
export function mcpCommand(reload: () => Promise<void>): SlashCommand {
  return {
    description: 'List the MCP servers, or reconnect or sign in to one',
    argumentHint: '[NAME]',
    duringRun: true,
    async run(conversation, name) {
      const { screen } = conversation;
      const { mcp } = conversation.session.toolkit;
      if (name) await mcp.reconnect(name);
      if (mcp.status().some((server) => server.name === name && server.needsSignIn)) {
        if (conversation.busy) throw new Error('Wait for the run to finish before you sign in.');
        const show = (url: string): void => screen.say(`Sign in to ${oneLine(name)} in your browser, at:`, plain(url));
        await conversation.occupy(false, ({ stop }) => signIn(mcp, name, show, stop.signal));
      }
      if (name) await reload();
      const lines = mcp
        .status()
        .flatMap(({ name, state, tools, error, needsSignIn }) => [
          `${state === 'connected' ? green('✓') : red('✗')} ${bold(oneLine(name))} ${state}, ${count(tools.length, 'tool')}`,
          dim(`  ${oneLine(needsSignIn ? `Sign in with /mcp ${name}` : (error ?? tools.join(', ')), 600)}`),
        ]);
      screen.say(
        ...(lines.length > 0 ? lines : [dim('No MCP servers. List them in .mcp.json, and trust the project.')]),
      );
    },
  };
}
