// A made-up run of a person with a coding agent, as sizes and times alone. Sizes are in characters, times in seconds.

/** The median of each, and the standard deviation of its logarithm. */
const SIZES = {
  input: [100, 0.9],
  text: [60, 1],
  answer: [400, 0.8],
  wholeFile: [6000, 0.9],
  partOfFile: [1500, 0.6],
  edit: [650, 0.9],
  newFile: [3000, 0.7],
  output: [200, 1.7],
  stepSeconds: [6, 0.6],
  pauseSeconds: [50, 1.2],
};
const LARGEST = 45_000;

/**
 * Lines of two kinds: `{ at, input }` is a message from the person, and `{ at, text, calls }` a step, which ends the task
 * if it has no calls. An edit's `inResults` and `inArgs` are the earlier calls that show the text that it replaces.
 * The work stays on one file for a while, then moves to a new one or returns to an old one, not always reading it again.
 */
export function generatedRun({ seed = 1, steps = 500, stepsPerTask = 7, sizes = SIZES } = {}) {
  let state = (seed * 1_000_003) % 2_147_483_647;
  const random = () => {
    state = (state * 48_271) % 2_147_483_647;
    return state / 2_147_483_647;
  };
  const size = (kind) => {
    const [median, spread] = sizes[kind] ?? SIZES[kind];
    const normal = Math.sqrt(-2 * Math.log(random())) * Math.cos(2 * Math.PI * random());
    return Math.ceil(Math.min(LARGEST, median * Math.exp(spread * normal)));
  };
  /** Each item is half as likely as the one after it. */
  const recent = (list) => list.at(-1 - (Math.floor(-Math.log2(random())) % list.length));

  const files = [];
  let id = 0;
  const call = (tool, rest) => ({ id: ++id, tool, args: 60, result: 110, ...rest });
  const shown = (file, made) => {
    file.shownBy.push(made);
    return made;
  };
  const read = (file, kind) => shown(file, call('read', { file: file.name, result: size(kind) }));

  function edit(file) {
    const sources = [...new Set([recent(file.shownBy), recent(file.shownBy)])];
    const ids = (inResult) => sources.filter(({ tool }) => (tool === 'read') === inResult).map((each) => each.id);
    return shown(file, call('edit', { file: file.name, args: size('edit'), inResults: ids(true), inArgs: ids(false) }));
  }

  function open() {
    const file = { name: `f${files.length + 1}`, shownBy: [] };
    files.push(file);
    if (random() < 0.85) return read(file, 'wholeFile');
    return shown(file, call('write', { file: file.name, args: size('newFile') }));
  }

  function returnToFile() {
    const file = random() < 0.75 ? recent(files) : files[Math.floor(random() * files.length)];
    files.push(...files.splice(files.indexOf(file), 1));
    return random() < 0.6 ? read(file, 'partOfFile') : edit(file);
  }

  function nextCall() {
    const share = random();
    if (files.length === 0 || share < 0.08) return open();
    if (share < 0.2) return returnToFile();
    if (share < 0.25) return read(files.at(-1), 'partOfFile');
    return share < 0.55 ? edit(files.at(-1)) : call('bash', { args: 90, result: size('output') });
  }

  const lines = [];
  for (let [step, at] = [1, 0]; step <= steps; step++) {
    if (!lines.at(-1)?.calls.length) {
      at += size('pauseSeconds');
      lines.push({ at, input: size('input') });
    } else at += size('stepSeconds');
    const last = step === steps || random() < 1 / stepsPerTask;
    lines.push(last ? { at, text: size('answer'), calls: [] } : { at, text: size('text'), calls: [nextCall()] });
  }
  return lines;
}
