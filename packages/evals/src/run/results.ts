import { mkdir, readdir, readFile, rm } from 'node:fs/promises';
import { join } from 'node:path';
import writeFile from 'write-file-atomic';
import { reportToHtml } from '../page/report-page.ts';
import { refuse } from '../refuse.ts';
import type { Report, Trial } from '../report/report.ts';

/** An evaluation's folder. Finished trials wait in it, one file each, until the report that holds them is written. */
export interface Results {
  load(key: string): Promise<Trial | undefined>;
  save(key: string, trial: Trial): Promise<void>;
  finish(report: Report): Promise<void>;
}

export async function openResults(dir: string): Promise<Results> {
  const unfinished = join(dir, 'unfinished-trials');
  await mkdir(unfinished, { recursive: true }).catch((error: Error) =>
    refuse('evaluate', `outDir cannot be used as a folder: ${error.message}`),
  );
  const fileOf = (key: string): string => join(unfinished, `${key}.json`);
  return {
    async load(key) {
      try {
        return JSON.parse(await readFile(fileOf(key), 'utf8'));
      } catch (error) {
        if ((error as NodeJS.ErrnoException).code === 'ENOENT') return undefined;
        return refuse('evaluate', `${fileOf(key)} cannot be read (${error}). Delete it to run that trial again.`);
      }
    },
    save: (key, trial) => writeFile(fileOf(key), JSON.stringify(trial)),
    async finish(report) {
      await writeFile(join(dir, 'report.json'), `${JSON.stringify(report)}\n`);
      await writeFile(join(dir, 'report.html'), reportToHtml(report));
      // A quick look at one case must not cost an interrupted evaluation the trials of its other cases.
      const reported = new Set(report.trials.map(slotOf));
      let kept = 0;
      for (const file of (await readdir(unfinished)).map((name) => join(unfinished, name))) {
        const slot = await readFile(file, 'utf8')
          .then((text) => slotOf(JSON.parse(text)))
          .catch(() => undefined);
        if (slot && !reported.has(slot)) kept++;
        else await rm(file, { force: true });
      }
      if (kept === 0) await rm(unfinished, { recursive: true, force: true });
    },
  };
}

function slotOf(trial: Trial): string {
  return JSON.stringify([trial.variant, trial.case, trial.trial]);
}
