/** Lets the loops of a process wait for each other. Whoever changes what another may wait for calls `notify`. */
export class Changes {
  private readonly waiters = new Set<() => void>();

  readonly notify = (): void => {
    for (const look of this.waiters) look();
  };

  /** Resolves once the condition has held, or the time has passed. */
  until(isMet: () => boolean, milliseconds = Infinity): Promise<void> {
    return new Promise((resume) => {
      const end = (): void => {
        clearTimeout(timer);
        this.waiters.delete(look);
        resume();
      };
      const look = (): void => void (isMet() && end());
      const timer = milliseconds === Infinity ? undefined : setTimeout(end, milliseconds);
      this.waiters.add(look);
      look();
    });
  }
}
