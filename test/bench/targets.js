const ratio = (workload, key, peer) => (results, library) => {
  const [ours, theirs] = [results[workload]?.[library], results[workload]?.[peer]];
  if (!ours || !theirs) return undefined;
  // A peer that was stopped gives no ratio, and a target that could not be measured is not met.
  return ours[key] / theirs[key];
};

/** What Bridle aims for: each figure should be at most `limit`. `of` gives nothing where its workload or library was left out. */
export const TARGETS = [
  { label: "1,000 steps: time, as a share of pi's", limit: 1, of: ratio('steps-1k', 'ms', 'pi') },
  { label: "1,000 steps: time, as a share of the AI SDK's", limit: 0.1, of: ratio('steps-1k', 'ms', 'ai-sdk') },
  { label: "10,000 steps: time, as a share of pi's", limit: 1 / 3, of: ratio('steps-10k', 'ms', 'pi') },
  {
    label: '10,000 steps: the last tenth, as a share of the second',
    limit: 2,
    of: (results, library) => results['steps-10k']?.[library] && (results['steps-10k'][library].growth ?? Number.NaN),
  },
  { label: "100,000 text deltas: time, as a share of pi's", limit: 1, of: ratio('deltas', 'ms', 'pi') },
  { label: "1,000 threads: time, as a share of pi's", limit: 1, of: ratio('threads', 'ms', 'pi') },
  { label: "1,000 threads: memory, as a share of pi's", limit: 1, of: ratio('threads', 'mib', 'pi') },
  { label: "1,000 steps, stored: time, as a share of pi's", limit: 3, of: ratio('stored', 'ms', 'pi') },
  { label: 'Opening a thread: time, as a share of reading and parsing it', limit: 3, of: ratio('open', 'ms', 'floor') },
  { label: "Import: time, as a share of the AI SDK's", limit: 0.7, of: ratio('import', 'ms', 'ai-sdk') },
];
