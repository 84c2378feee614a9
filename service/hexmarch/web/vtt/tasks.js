// Keeps asynchronous work from overlapping.

/** Returns a function that runs each task given to it after the last has ended. */
export function inTurn(onError) {
  let last = Promise.resolve();
  return (task) => (last = last.then(task).catch(onError));
}

/** Returns a function that runs `task`. However often it is called meanwhile, one more run follows. */
export function coalesced(task, onError) {
  const enqueue = inTurn(onError);
  let isWaiting = false;
  return () => {
    if (isWaiting) return;
    isWaiting = true;
    enqueue(() => ((isWaiting = false), task()));
  };
}
