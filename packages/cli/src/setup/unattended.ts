import type { Project, Sources } from './project.ts';
import { markTold, storedTrust } from './trust.ts';

/** The project's sources where nobody can be asked for trust. `warn` is told what is left out. */
export function unattendedSources(
  project: Project,
  { trust, program, warn }: { trust?: boolean; program: string; warn(message: string): void },
): Sources {
  const isTrusted = storedTrust(trust);
  const missing = project.requests.filter((request) => !isTrusted(request));
  const names = new Set(missing.flatMap(({ own, lines }) => (own ? [] : lines.map((line) => line.split(':')[0]))));
  if (names.size > 0) {
    const ignored = [...names].map((name) => (name?.startsWith('.claude') ? `what ${name} allows` : name)).join(', ');
    warn(`This project is not trusted, so Bridle ignores: ${ignored}. Run "${program} trust", or add --trust.`);
  }
  const own = missing.find((request) => request.own);
  const message = `What ~/.claude/settings.json allows is ignored until you confirm it. Run "${program} trust".`;
  if (own && markTold(own.folder, message).length > 0) warn(message);
  return project.sources(isTrusted);
}
