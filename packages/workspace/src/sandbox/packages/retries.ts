const NO_RETRIES = [
  'npm_config_fetch_retries',
  'pnpm_config_fetch_retries',
  'PIP_RETRIES',
  'UV_HTTP_RETRIES',
  'CARGO_NET_RETRY',
];

/** By themselves npm and pnpm wait over a minute between tries, and pip tries five times. */
const QUICK_RETRIES = {
  npm_config_fetch_retry_mintimeout: '250',
  npm_config_fetch_retry_maxtimeout: '1000',
  pnpm_config_fetch_retry_mintimeout: '250',
  pnpm_config_fetch_retry_maxtimeout: '1000',
  PIP_RETRIES: '2',
  UV_HTTP_RETRIES: '1',
  CARGO_NET_RETRY: '1',
};

/** Variables that keep a package manager from trying a refused host for long. With no host open, no try can succeed. */
export function retryVariables(anyHostIsOpen: boolean): Record<string, string> {
  return anyHostIsOpen ? QUICK_RETRIES : Object.fromEntries(NO_RETRIES.map((name) => [name, '0']));
}
