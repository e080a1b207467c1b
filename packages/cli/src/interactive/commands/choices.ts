import { AUTONOMIES, oneOf, REASONING } from '../../arguments.ts';
import { messageOf } from '../../exit.ts';
import { NO_MODE } from '../../session.ts';
import { listedModels } from '../../setup/catalog.ts';
import { httpUrl } from '../../setup/config.ts';
import { COMPATIBLE, modelsWithKeys, parseModel, servedModels } from '../../setup/models.ts';
import { acceptedCheck, saveAcceptedCheck } from '../../setup/test-command.ts';
import { verdictLines, warningLine } from '../../text/outcome.ts';
import { oneLine } from '../../text/plain.ts';
import { dim } from '../../text/style.ts';
import type { Conversation } from '../conversation.ts';
import { pick, type SlashCommand } from './slash-command.ts';

const AUTONOMY_MEANING = { plan: 'only reads', ask: 'asks before changes', act: 'runs without asking' };

async function pickModel(conversation: Conversation): Promise<string | undefined> {
  const { session, screen } = conversation;
  const server = session.baseUrlOf(COMPATIBLE);
  const served = server
    ? await conversation
        .occupy(false, () => servedModels(server))
        .catch((error) => screen.say(warningLine(messageOf(error))))
    : [];
  const suggested = [session.model, session.settings.model ?? session.model, ...(served ?? []), ...modelsWithKeys()];
  const listed = modelsWithKeys().flatMap((model) => listedModels(parseModel(model).provider));
  const items = [...new Set([...suggested, ...listed])].map((value) => ({ value, label: oneLine(value) }));
  return pick(conversation, 'Model', items);
}

/** The commands that change how the agent works. */
export const CHOICES: Record<string, SlashCommand> = {
  model: {
    description: 'Change the model',
    argumentHint: '[PROVIDER/ID [URL]]',
    async run(conversation, argument) {
      const { session, screen } = conversation;
      const [name, baseUrl] = argument.split(/\s+/);
      const model = name || (await pickModel(conversation));
      if (!model) return;
      if (baseUrl && !httpUrl.safeParse(baseUrl).success)
        throw new Error('The URL must start with http:// or https://');
      await session.choose({ model, ...(baseUrl && { baseUrls: { [parseModel(model).provider]: baseUrl } }) });
      screen.say(dim(`The model is now ${oneLine(model)}.`));
    },
  },
  reasoning: {
    description: 'Change how hard the model thinks',
    argumentHint: '[LEVEL]',
    yields: true,
    async run(conversation, argument) {
      const { session, screen } = conversation;
      const items = REASONING.map((value) => ({
        value,
        label: value,
        description: value === session.reasoning ? 'now' : '',
      }));
      const reasoning = oneOf('/reasoning', argument || (await pick(conversation, 'Reasoning', items)), REASONING);
      if (!reasoning) return;
      await session.choose({ reasoning });
      screen.say(dim(`Reasoning is now ${reasoning}.`));
    },
  },
  mode: {
    description: 'Change the role',
    argumentHint: '[NAME]',
    async run(conversation, argument) {
      const { session, screen } = conversation;
      const modes = [...Object.values(session.sources.modes), { name: NO_MODE, description: 'The general agent' }];
      const items = modes.map((it) => ({
        value: it.name,
        label: oneLine(it.name),
        description: oneLine(it.description),
      }));
      const mode = argument || (await pick(conversation, 'Mode', items));
      if (!mode) return;
      await session.choose({ mode });
      screen.say(dim(`The mode is now ${oneLine(mode)}.`));
    },
  },
  autonomy: {
    description: 'Change how much runs without asking',
    argumentHint: '[ask|plan|act]',
    duringRun: true,
    async run(conversation, argument) {
      const { session, screen } = conversation;
      if (!argument && conversation.busy) throw new Error('Name the level: /autonomy ask, plan or act.');
      const items = AUTONOMIES.map((value) => ({ value, label: value, description: AUTONOMY_MEANING[value] }));
      const autonomy = oneOf('/autonomy', argument || (await pick(conversation, 'Autonomy', items)), AUTONOMIES);
      if (!autonomy) return;
      await conversation.setAutonomy(autonomy);
      const capped =
        session.effectiveAutonomy === autonomy ? '' : `, but this mode holds it at ${session.effectiveAutonomy}`;
      screen.say(dim(`Autonomy is now ${autonomy}${capped}.`));
    },
  },
  checklist: {
    description: 'Show the verdict, or set the checks for later tasks',
    argumentHint: '[add COMMAND|clear]',
    duringRun: true,
    async run(conversation, argument) {
      const { session, screen } = conversation;
      const { settings, archive, threadId } = session;
      const added = /^add\s+(.+)/s.exec(argument)?.[1];
      if (added) settings.checks = [...new Set([...settings.checks, added])];
      else if (argument === 'clear') settings.checks = [];
      else if (argument) throw new Error('Use /checklist, /checklist add COMMAND or /checklist clear.');
      if (argument === 'clear' && acceptedCheck(session.sources.root)) {
        saveAcceptedCheck(session.sources.root, '');
        conversation.resetAllowed();
      }
      const verdict =
        !argument && (await archive.store.get(threadId)) && (await session.thread.inspect({ messages: false })).verdict;
      const checks = settings.checks.map((command) => oneLine(command)).join(', ');
      screen.say(
        ...(verdict ? verdictLines(verdict) : []),
        dim(
          checks ? `Each new task must pass: ${checks}` : 'New tasks have no checks. Add one: /checklist add npm test',
        ),
      );
    },
  },
};
