/** What a command gets of the host's environment: enough to find programs and speak the user's language. */
const INHERITED =
  /^(PATH|HOME|USER|LOGNAME|SHELL|LANG|LANGUAGE|LC_\w+|TZ|CI|GIT_(AUTHOR|COMMITTER)_(NAME|EMAIL)|SSL_CERT_(FILE|DIR)|NODE_EXTRA_CA_CERTS|(JAVA|CARGO|RUSTUP|PNPM|VOLTA|COREPACK)_HOME|GO(PATH|ROOT)|NVM_DIR|PYENV_ROOT|VIRTUAL_ENV|CONDA_PREFIX)$/;

/** Nobody is there to page, edit or type a password. */
const UNATTENDED = {
  TERM: 'dumb',
  NO_COLOR: '1',
  PAGER: 'cat',
  GIT_PAGER: 'cat',
  EDITOR: 'false',
  VISUAL: 'false',
  GIT_EDITOR: 'true',
  GIT_TERMINAL_PROMPT: '0',
  DEBIAN_FRONTEND: 'noninteractive',
  npm_config_update_notifier: 'false',
};

type Variables = Readonly<Record<string, string | undefined>>;

export function inheritedVariables(): Record<string, string> {
  return defined(Object.fromEntries(Object.entries(process.env).filter(([name]) => INHERITED.test(name))));
}

export function commandVariables(temp: string, passed: Variables = {}): Record<string, string> {
  return { ...UNATTENDED, ...defined(passed), TMPDIR: temp };
}

function defined(variables: Variables): Record<string, string> {
  return Object.fromEntries(
    Object.entries(variables).filter((pair): pair is [string, string] => pair[1] !== undefined),
  );
}
