import { fitsWildcards } from '../files/glob.ts';

const EDIT = ['edit_file'];
const SHELL = ['shell', 'shell_*'];

/** Claude Code's and OpenCode's tools, in lower case, and the Bridle tools that do their work. */
const COUNTERPARTS = new Map<string, string[]>(
  Object.entries({
    read: ['read_file', 'list_dir', 'load_skill'],
    write: ['write_file'],
    edit: EDIT,
    multiedit: EDIT,
    patch: EDIT,
    ls: ['list_dir'],
    list: ['list_dir'],
    bash: SHELL,
    webfetch: ['web_fetch'],
    websearch: ['web_search'],
    skill: ['load_skill'],
    task: ['delegate'],
    agent: ['delegate'],
  }),
);

/** Whether a name can stand for a tool that Bridle ships or that a server brings. */
export function isKnownTool(name: string): boolean {
  return COUNTERPARTS.has(plain(name)) || /[_*]|^(glob|grep|shell|delegate)$/.test(plain(name));
}

/** Tests tool names against one entry of a mode's list. */
export function matcher(entry: string): (toolName: string) => boolean {
  const name = plain(entry);
  const mcp = /^mcp__(.+)/.exec(name)?.[1];
  const patterns = [name, ...(COUNTERPARTS.get(name) ?? [])];
  if (mcp) patterns.push(mcp.includes('__') ? mcp : `${mcp}__*`);
  // OpenCode puts one underscore between a server and its tool.
  return (toolName) =>
    patterns.some((pattern) => fitsWildcards(pattern, plain(toolName))) ||
    fitsWildcards(name, plain(toolName.replace('__', '_')));
}

/** Other programs write a server named `my.db` as `my_db`. */
function plain(name: string): string {
  return name.toLowerCase().replace(/[^\w*-]/g, '_');
}
