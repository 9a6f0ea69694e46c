/** Sees an absolute file or folder before it is read, and throws to refuse it. */
export type PathCheck = (path: string) => void;
