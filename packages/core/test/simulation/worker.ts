// One simulated process: its own view of the store, in which any call can go wrong.

const METHODS =
  'create get list delete read append post claim renew release putBlob getBlob listBlobs setMetadata'.split(' ');
/** The chance of each fault at a call to the store or, for an outage, to the model. */
const CHANCES = {
  kill: 0.02,
  freeze: 0.03,
  'lost reply': 0.03,
  'repeated append': 0.5,
  outage: 0.2,
  delete: 0.0005,
};

export function newWorker(world) {
  const frozen = Promise.withResolvers();
  let ice;
  const worker = {
    dead: false,
    frozen: frozen.promise,
    fault(kind) {
      if (world.faultsLeft <= 0 || worker.dead || world.random() >= CHANCES[kind]) return false;
      world.faultsLeft--;
      world.faults[kind] = (world.faults[kind] ?? 0) + 1;
      return true;
    },
    /** A frozen process does nothing until it thaws, and a killed one nothing ever again. */
    async running() {
      while (ice) await ice.promise;
      if (worker.dead) throw new Error('killed');
    },
  };

  async function mishap() {
    if (!ice && worker.fault('kill')) worker.dead = true;
    if (!ice && worker.fault('freeze')) {
      ice = Promise.withResolvers();
      world.thaws.push(() => {
        const melted = ice;
        ice = undefined;
        melted.resolve();
      });
      frozen.resolve();
    } else if (world.random() < 0.05) world.thaws.shift()?.();
    if (world.mayDelete() && worker.fault('delete')) {
      world.deleted = true;
      await world.store.delete('t');
    }
    await worker.running();
  }

  const method =
    (name) =>
    async (...args) => {
      await mishap();
      if (name === 'create') world.threads.add(args[0].id);
      let reply = await world.store[name](...args);
      if (name === 'append' && worker.fault('repeated append')) reply = await world.store.append(...args);
      await mishap();
      if (worker.fault('lost reply')) throw new Error('no reply');
      return reply;
    };
  // Half of the workers are never told of new entries, and find them only when they append.
  const watch = world.random() < 0.5 ? world.store.watch : () => () => {};
  worker.store = { ...Object.fromEntries(METHODS.map((name) => [name, method(name)])), watch };
  return worker;
}
