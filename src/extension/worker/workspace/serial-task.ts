/** Background work that never overlaps itself. Requests that arrive while it runs share its next run. */
export class SerialTask {
  /** Settles when all that was asked so far is done. It never rejects. */
  latest = Promise.resolve();
  private isQueued = false;

  constructor(
    private readonly work: () => Promise<void>,
    private readonly onError: (error: unknown) => void,
  ) {}

  run(): Promise<void> {
    if (this.isQueued) return this.latest;
    this.isQueued = true;
    return (this.latest = this.latest.then(async () => {
      this.isQueued = false;
      await this.work().catch(this.onError);
    }));
  }
}
