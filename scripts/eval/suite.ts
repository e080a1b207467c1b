import type { Task } from './task.ts';
import { acrossFiles } from './tasks/across-files.ts';
import { newFiles } from './tasks/new-files.ts';
import { oneFile } from './tasks/one-file.ts';

/** The starter suite, easiest first. */
export const tasks: Task[] = [...newFiles, ...oneFile, ...acrossFiles];
