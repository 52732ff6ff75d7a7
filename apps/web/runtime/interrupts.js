// Keeps a worker from being stopped while it puts files on a disk. Each side sets its own number before it
// reads the other's, so they cannot miss each other.
const [HOLDS, STOPPING] = [0, 1];

export class Interrupts {
  #numbers;

  /** @param {SharedArrayBuffer} shared The other side's, if it has been made. */
  constructor(shared = new SharedArrayBuffer(8)) {
    this.shared = shared;
    this.#numbers = new Int32Array(shared);
  }

  isStopping = () => Atomics.load(this.#numbers, STOPPING) === 1;

  /** False if a stop has been asked for. */
  hold() {
    Atomics.add(this.#numbers, HOLDS, 1);
    return !this.isStopping();
  }

  /** Waits to be stopped, if that has been asked for. */
  release() {
    if (Atomics.sub(this.#numbers, HOLDS, 1) === 1) Atomics.wait(this.#numbers, STOPPING, 1);
  }

  /**
   * Resolves once the worker may be stopped.
   * @param {() => boolean} isRunning
   */
  async askToStop(isRunning) {
    Atomics.store(this.#numbers, STOPPING, 1);
    while (Atomics.load(this.#numbers, HOLDS) > 0 && isRunning())
      await new Promise((wake) => setTimeout(wake, 1));
  }
}
