/** What a command gets of the host's environment: enough to find programs and speak the user's language. */
const INHERITED = new RegExp(
  `^(${[
    'PATH|HOME|USER|LOGNAME|SHELL|LANG|LANGUAGE|LC_\\w+|TZ|CI|XDG_(CONFIG|DATA)_HOME|GIT_(AUTHOR|COMMITTER)_(NAME|EMAIL)',
    'SSL_CERT_(FILE|DIR)|NODE_EXTRA_CA_CERTS|(CURL|REQUESTS)_CA_BUNDLE|PIP_CERT|GIT_SSL_CAINFO|CARGO_HTTP_CAINFO',
    '(PNPM|VOLTA|COREPACK)_HOME|(NVM|FNM|DENO)_DIR|BUN_INSTALL|NODE_PATH|PLAYWRIGHT_BROWSERS_PATH|CHROME_(BIN|PATH)',
    '(JAVA|JDK|JRE|GRAALVM|M2|MAVEN|GRADLE|GRADLE_USER|ANT|KOTLIN|SCALA|SBT|GROOVY)_HOME|CLASSPATH|SDKMAN_DIR',
    'ANDROID_(HOME|(SDK|NDK)_(ROOT|HOME)|NDK|(USER|AVD)_HOME)|FLUTTER_ROOT|PUB_CACHE|DEVELOPER_DIR|SDKROOT',
    'DOTNET_(ROOT(_\\w+)?|CLI_HOME)|NUGET_PACKAGES|MSBuildSDKsPath',
    'PYTHON(PATH|HOME|USERBASE)|PYENV_(ROOT|VERSION)|VIRTUAL_ENV|CONDA_(PREFIX|DEFAULT_ENV|EXE)|(POETRY|PIPX)_HOME',
    '(PIP|UV)_CONFIG_FILE|PIP_(TRUSTED_HOST|DISABLE_PIP_VERSION_CHECK)|UV_(PYTHON|PYTHON_INSTALL_DIR|NATIVE_TLS)',
    'GEM_(HOME|PATH)|RUBYLIB|RBENV_(ROOT|VERSION)|BUNDLE_(PATH|GEMFILE)|PERL5LIB|COMPOSER_HOME',
    'CC|CXX|(C|CXX|CPP|LD)FLAGS|CPATH|(C|CPLUS)_INCLUDE_PATH|(LD_|DYLD_)?LIBRARY_PATH|PKG_CONFIG_(PATH|LIBDIR)',
    'CMAKE_(PREFIX_PATH|TOOLCHAIN_FILE)|VCPKG_ROOT|(CONAN|CUDA)_HOME|CUDA_PATH|LIBCLANG_PATH|OPENSSL_DIR',
    'GO(PATH|ROOT|FLAGS|TOOLCHAIN|PRIVATE|NOPROXY|NOSUMDB|SUMDB)|(CARGO|RUSTUP)_HOME|RUSTUP_TOOLCHAIN',
    '(ASDF|MISE)_DATA_DIR|ASDF_DIR|HOMEBREW_PREFIX',
  ].join('|')})$`,
);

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
  const names = Object.keys(process.env).filter((name) => INHERITED.test(name));
  return defined(Object.fromEntries(names.map((name) => [name, process.env[name]])));
}

export function commandVariables(temp: string, passed: Variables = {}): Record<string, string> {
  return { ...UNATTENDED, ...defined(passed), TMPDIR: temp };
}

function defined(variables: Variables): Record<string, string> {
  return Object.fromEntries(
    Object.entries(variables).filter((pair): pair is [string, string] => pair[1] !== undefined),
  );
}
