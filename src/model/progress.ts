/** How far a long job has come. `total` is left out while it is unknown. */
export interface Progress {
  stage: string;
  done: number;
  total?: number;
}

/** What every long-running use case accepts. */
export interface JobOptions {
  onProgress?: (progress: Progress) => void;
  /** Stops the job at its next safe point. What was published stays. */
  signal?: AbortSignal;
}
