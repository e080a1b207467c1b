import type { Skill } from '@bridle/conventions';
import type { Entry, Plugin, PluginContext } from '@bridle/core';

interface InUse {
  /** The skill that each open call of `load_skill` names. */
  calls: Readonly<Record<string, string>>;
  folders: readonly string[];
}

/**
 * Which of the user's own skills each thread uses. `~/.claude` is hidden from commands, so the sandbox is given the
 * folders of those skills, for their scripts, and not the others, which may hold keys.
 */
export class SkillAccess {
  /** Reads from the log what the model loaded and the user called, so that it holds after a restart too. */
  readonly plugin: Plugin;
  readonly #skills: Skill[];
  readonly #open = new Map<string, Set<string>>();

  constructor(skills: Skill[]) {
    this.#skills = skills;
    const note = ({ rootThreadId, state }: PluginContext<InUse>): undefined =>
      void this.#add(rootThreadId, state.folders);
    const plugin: Plugin<InUse> = {
      name: 'skill-access',
      state: { initial: { calls: {}, folders: [] }, reduce: (state, entry) => this.#reduce(state, entry) },
      beforeStep: note,
      beforeTool: (_, ctx) => note(ctx),
    };
    this.plugin = plugin as Plugin;
  }

  foldersOf(threadId: string): string[] {
    return [...(this.#open.get(threadId) ?? [])];
  }

  /** Opens the skill that the file at `path` defines, if it is one. */
  grant(threadId: string, path: string): void {
    this.#add(
      threadId,
      this.#folders((skill) => skill.path === path),
    );
  }

  #add(threadId: string, folders: readonly string[]): void {
    if (folders.length > 0) this.#open.set(threadId, new Set([...this.foldersOf(threadId), ...folders]));
  }

  #folders(test: (skill: Skill) => boolean): string[] {
    return this.#skills.filter(test).flatMap(({ folder }) => folder ?? []);
  }

  #reduce(state: InUse, entry: Entry): InUse {
    const using = (test: (skill: Skill) => boolean): string[] => [
      ...new Set([...state.folders, ...this.#folders(test)]),
    ];
    if (entry.type === 'input') {
      // What /NAME sends says where the skill is.
      const text = entry.content.flatMap((part) => (part.type === 'text' ? part.text : [])).join('\n');
      return { ...state, folders: using(({ name, folder }) => text.includes(`"${name}", in ${folder}:`)) };
    }
    if (entry.type === 'step') {
      const loads = entry.content.flatMap((part) =>
        part.type === 'call' && part.toolName === 'load_skill' ? [[part.id, String(Object(part.input).name)]] : [],
      );
      return { ...state, calls: Object.fromEntries(loads) };
    }
    const loaded = entry.type === 'call-result' && entry.status === 'ok' && state.calls[entry.callId];
    return loaded ? { ...state, folders: using(({ name }) => name.toLowerCase() === loaded.toLowerCase()) } : state;
  }
}
