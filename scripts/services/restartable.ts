/** A test server that can be made to crash. */
export interface Restartable {
  /** Ends it without warning, and keeps its data. */
  kill(): Promise<void>;
  /** Starts it again at the same address, and waits until it answers. */
  start(): Promise<void>;
}
