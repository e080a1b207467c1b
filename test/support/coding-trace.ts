// A made-up coding session as plain data, so that any agent library can be driven through it.

/** The trace's tools: each takes the named string arguments. */
export const TRACE_TOOLS = {
  read_file: { description: 'Read a text file in the project and return its numbered lines.', fields: ['path'] },
  grep: { description: 'Search the project with a regular expression and return matching lines.', fields: ['pattern'] },
  edit_file: {
    description: 'Replace one exact piece of text in a file.',
    fields: ['path', 'old_string', 'new_string'],
  },
  shell: { description: 'Run a shell command in the project and return its output.', fields: ['command'] },
};

/** For each tool: its share of the calls, then the median and the largest result in characters. */
const MIX = [
  ['read_file', 0.4, 4000, 40_000],
  ['grep', 0.15, 1200, 12_000],
  ['edit_file', 0.25, 300, 1500],
  ['shell', 0.2, 1500, 30_000],
];
const WORDS = 'const order total invoice return await customer price items if throw export function tax rate'.split(
  ' ',
);

/**
 * `steps` model calls: all but the last call tools, one in five of them two to four at once. Result sizes are
 * log-normal around the medians above. `result(toolName, input)` gives what a call returns.
 */
export function codingTrace({ steps = 200, seed = 1 } = {}) {
  let state = seed;
  const random = () => {
    state = (state * 48_271) % 2_147_483_647;
    return state / 2_147_483_647;
  };
  const normal = () => Math.sqrt(-2 * Math.log(random())) * Math.cos(2 * Math.PI * random());
  const prose = (length) => {
    let text = '';
    while (text.length < length) text += WORDS[Math.floor(random() * WORDS.length)] + (random() < 0.12 ? '\n' : ' ');
    return text.trim();
  };
  const results = new Map();
  const keyOf = (toolName, input) => `${toolName} ${input[TRACE_TOOLS[toolName].fields[0]]}`;

  function call() {
    const share = random();
    const upTo = (index) => MIX.slice(0, index + 1).reduce((sum, [, weight]) => sum + weight, 0);
    const [toolName, , median, largest] = MIX.find((_, index) => share < upTo(index)) ?? MIX[0];
    const input = Object.fromEntries(
      TRACE_TOOLS[toolName].fields.map((field, index) => [field, index ? prose(300) : `src/module-${results.size}.ts`]),
    );
    results.set(keyOf(toolName, input), prose(Math.min(largest, median * Math.exp(normal()))));
    return { toolName, input };
  }

  const work = Array.from({ length: steps - 1 }, () => ({
    text: prose(150),
    calls: Array.from({ length: random() < 0.2 ? 2 + Math.floor(random() * 3) : 1 }, call),
  }));
  return {
    instructions: prose(8000),
    task: 'Move the billing code to integer cents, and keep the tests passing.',
    replies: [...work, { text: 'The billing code now uses integer cents.' }],
    result: (toolName, input) => results.get(keyOf(toolName, input)),
  };
}
