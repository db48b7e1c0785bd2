type Reaction = (isFulfilled: boolean, value: unknown) => void;

/** Like a promise, but those that wait hear at once, so that its settling has one place on a tape. */
export class Eventual implements PromiseLike<unknown> {
  private reactions: Reaction[] = [];
  private result: Parameters<Reaction> | undefined = undefined;

  readonly settle: Reaction = (...result) => {
    this.result = result;
    for (const react of this.reactions.splice(0)) react(...result);
  };

  then<Fulfilled, Rejected>(
    fulfilled?: ((value: unknown) => Fulfilled) | null,
    rejected?: ((error: unknown) => Rejected) | null,
  ): PromiseLike<never> {
    const next = new Eventual();
    const react: Reaction = (isFulfilled, value) => {
      const handler = isFulfilled ? fulfilled : rejected;
      let result: Parameters<Reaction>;
      try {
        result = handler ? [true, handler(value)] : [isFulfilled, value];
      } catch (error) {
        result = [false, error];
      }
      const [isNextFulfilled, nextValue] = result;
      if (isNextFulfilled && nextValue instanceof Eventual)
        nextValue.then(next.settle.bind(next, true), next.settle.bind(next, false));
      else next.settle(...result);
    };
    if (this.result) react(...this.result);
    else this.reactions.push(react);
    return next as unknown as PromiseLike<never>;
  }
}
