/** Asynchronous work that can be made to stand still at an `await`, while its caller goes on as if it had returned. */
export class HeldWork {
  private work: Promise<void> | undefined = undefined;
  private release: (() => void) | undefined = undefined;
  private onHeld: (() => void) | undefined = undefined;

  get isHeld(): boolean {
    return this.release !== undefined;
  }

  /** Goes on with the work that is held, or else begins this. Resolves when that is over, or is held again. */
  goOnOr(begin: () => Promise<void>): Promise<void> {
    const { release } = this;
    this.release = undefined;
    return new Promise((resolve, reject) => {
      this.onHeld = resolve;
      if (release) release();
      else this.work = begin();
      this.work!.then(resolve, reject);
    });
  }

  /** For the work itself to await. */
  hold(): Promise<void> {
    return new Promise((resume) => {
      this.release = resume;
      this.onHeld?.();
    });
  }
}
