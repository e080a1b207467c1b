import type { Program } from '../machine/process.ts';
import type { Confined } from './bubblewrap.ts';
import type { Network } from './network/network.ts';
import { type Access, layers } from './view.ts';

const DEVICES = ['/dev/stdout', '/dev/stderr', '/dev/null', '/dev/tty', '/dev/dtracehelper', '/dev/autofs_nowait'];

/** The program that runs a command under macOS's sandbox, whose profile sandbox-runtime writes. */
export async function seatbelt(
  { script, cwd, env, rules, anchored, mode }: Confined,
  shell: string,
  network: Pick<Network, 'port' | 'token'> | undefined,
  allowLocalhost: boolean,
): Promise<Program> {
  const { wrapCommandWithSandboxMacOS } = await import(
    '@anthropic-ai/sandbox-runtime/dist/sandbox/macos-sandbox-utils.js'
  );
  const view = layers(
    'read',
    rules.filter(({ source }) => !source),
  );
  const paths = (access: Access, over?: Access): string[] =>
    view.filter((layer) => layer.access === access && (!over || layer.over === over)).map(({ path }) => path);
  const wrapped = wrapCommandWithSandboxMacOS({
    // In a variable the script needs no quoting. The runtime sets a TMPDIR of its own.
    command:
      'c=$BRIDLE_COMMAND; export TMPDIR=$BRIDLE_TMPDIR; unset BRIDLE_COMMAND BRIDLE_TMPDIR; exec "$BASH" -c "$c" bash',
    binShell: shell,
    needsNetworkRestriction: true,
    httpProxyPort: network?.port,
    socksProxyPort: network?.port,
    proxyAuthToken: network?.token,
    allowLocalBinding: allowLocalhost && mode === 'write',
    allowUnixSockets: mode === 'write' ? paths('write') : [],
    // The rules guard it, unless the command has been granted it.
    allowGitConfig: true,
    readConfig: {
      denyOnly: [],
      literalDenyOnly: paths('none'),
      literalAllowWithinDeny: [...paths('read', 'none'), ...paths('write', 'none')],
    },
    writeConfig: {
      allowOnly: DEVICES,
      literalAllowOnly: paths('write'),
      denyWithinAllow: [],
      // A profile can guard what does not exist.
      literalDenyWithinAllow: [...paths('read', 'write'), ...paths('none', 'write'), ...anchored],
    },
  });
  return {
    argv: [shell, '-c', wrapped],
    cwd,
    env: { ...env, BRIDLE_COMMAND: script, BRIDLE_TMPDIR: env.TMPDIR ?? '' },
  };
}
