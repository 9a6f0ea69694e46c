import { runInContext } from 'node:vm';
import { TestEnvironment } from 'jest-environment-node';

/**
 * Inside Jest's sandbox each read of a global goes through an interceptor, which makes numeric loops tens of times
 * slower. A lexical binding of the same name is found first.
 */
export default class QuickMathEnvironment extends TestEnvironment {
  constructor(...args) {
    super(...args);
    runInContext('const Math = globalThis.Math, Number = globalThis.Number;', this.getVmContext());
  }
}
