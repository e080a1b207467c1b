import { homedir } from 'node:os';
import { join } from 'node:path';
import type { Mirrors } from './mirrors.ts';

interface Settings {
  registries?: Record<string, { index?: string; token?: string } | undefined>;
}

export function cargoHome(): string {
  return process.env.CARGO_HOME || join(homedir(), '.cargo');
}

/** The registries in Cargo's config.toml, with their tokens from there, from credentials.toml or from variables. */
export async function readCargo(mirrors: Mirrors): Promise<void> {
  const [file, credentialsFile] = [join(cargoHome(), 'config.toml'), join(cargoHome(), 'credentials.toml')];
  const [text, credentials] = [mirrors.read(file), mirrors.read(credentialsFile)];
  if (credentials) mirrors.standIn(credentialsFile, '');
  if (!text) return;
  const { parse } = await import('smol-toml');
  const read = (toml = ''): Settings => {
    try {
      return parse(toml);
    } catch {
      // Cargo will say what is wrong with it.
      return {};
    }
  };
  const clean = mirrors.withoutLogins(text).replace(/\btoken\s*=\s*("[^"\n]*"|'[^'\n]*')/g, 'token = "hidden"');
  if (clean !== text) mirrors.standIn(file, clean);
  for (const [name, { index, token } = {}] of Object.entries(read(text).registries ?? {})) {
    const variable = `CARGO_REGISTRIES_${name.toUpperCase().replaceAll('-', '_')}_TOKEN`;
    const secret = process.env[variable] ?? read(credentials).registries?.[name]?.token ?? token;
    if (typeof index !== 'string' || typeof secret !== 'string') continue;
    mirrors.add(index, secret);
    // Cargo asks a private registry for nothing until it has some token. The proxy puts the real one in its place.
    mirrors.variables[variable] = 'hidden';
    mirrors.variables.CARGO_REGISTRY_GLOBAL_CREDENTIAL_PROVIDERS = 'cargo:token';
  }
}
