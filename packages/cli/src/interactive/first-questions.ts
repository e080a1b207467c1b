import type { Arguments } from '../arguments.ts';
import { COMPATIBLE, servedModels } from '../setup/models.ts';
import type { Project, Sources } from '../setup/project.ts';
import { mergeSettings } from '../setup/settings.ts';
import { acceptedCheck, findTestCommand, saveAcceptedCheck } from '../setup/test-command.ts';
import { grantTrust, markTold, requestLines, storedTrust, wasTold } from '../setup/trust.ts';
import { oneLine, plain } from '../text/plain.ts';
import { dim } from '../text/style.ts';
import { quoted } from './blocks.ts';
import type { Conversation } from './conversation.ts';
import { choice, picker } from './dialogs.ts';
import type { Screen } from './screen.ts';

/** The sources that the user agrees to. Gives nothing if they dismiss a question. */
export async function askForTrust(screen: Screen, project: Project, args: Arguments): Promise<Sources | undefined> {
  const { root, requests } = project;
  const isTrusted = storedTrust(args.trust);
  const missing = requests.filter((request) => !isTrusted(request));
  const [own, asked] = [missing.filter((it) => it.own), missing.filter((it) => !it.own)];

  const declined = `Declined: ${requestLines(own, root)}`;
  if (own[0] && !wasTold(own[0].folder, declined)) {
    screen.open();
    screen.add(
      quoted('Your settings for Claude Code let these run without asking:', requestLines(own, root).map(plain)),
    );
    const answer = await screen.ask(
      choice('Use them in Bridle too?', [
        ['no', 'No, and do not ask again'],
        ['yes', 'Yes, in every project'],
      ]),
    );
    if (!answer) return undefined;
    if (answer === 'yes') grantTrust(requests.filter((it) => it.own));
    else markTold(own[0].folder, declined);
  }

  if (asked.length === 0) return project.sources(storedTrust(args.trust));
  screen.open();
  const title = "This project's files would start programs, widen permissions or set the model:";
  screen.add(quoted(title, requestLines(asked, root).map(plain)));
  const answer = await screen.ask(
    choice('Trust this project?', [
      ['no', 'No, go on without these'],
      ['once', 'Yes, this time'],
      ['always', 'Yes, until one of them changes or is added'],
    ]),
  );
  if (answer === 'always') grantTrust(requests.filter((it) => !it.own));
  return answer ? project.sources(storedTrust(answer !== 'no')) : undefined;
}

/** The model of the flags or, given only a compatible server's address, the one that the user picks there. */
export async function askForModel(screen: Screen, sources: Sources, args: Arguments): Promise<string | undefined> {
  const { model, mode, endpoints } = mergeSettings(sources.configs, args);
  const server = args['base-url'] ?? endpoints[COMPATIBLE]?.baseUrl;
  if (args.model || model || sources.modes[args.mode ?? mode ?? '']?.model?.includes('/') || !server) return args.model;
  const items = (await servedModels(server)).map((value) => ({ value, label: oneLine(value) }));
  if (items.length < 2) return items[0]?.value;
  screen.open();
  return screen.ask(picker('Model', items));
}

/** Offers the project's test command as a check, once for each folder. */
export async function offerCheck(conversation: Conversation): Promise<void> {
  const { session, screen } = conversation;
  const { settings, sources } = session;
  if (settings.checks.length > 0 || session.effectiveAutonomy === 'plan') return;
  const command = acceptedCheck(sources.root) === undefined && findTestCommand(sources.folders);
  if (!command) return;
  saveAcceptedCheck(sources.root, '');
  const answer = await conversation.offer(
    choice(`Check each task with "${oneLine(command)}"?`, [
      ['yes', 'Yes: done means that it passes, and tests, scripts and builds run unasked'],
      ['no', 'No, and do not ask again'],
    ]),
  );
  if (answer !== 'yes') return screen.say(dim(`To turn the check on: /checklist add ${oneLine(command)}`));
  saveAcceptedCheck(sources.root, command);
  settings.checks = [command];
  conversation.resetAllowed();
  screen.say(dim(`Each new task must pass: ${oneLine(command)}. /checklist clear ends that.`));
}
