/**
 * Gives `require` a package's CommonJS build on every Node. On newer ones Jest would take its ES module, and then fail
 * where our own code is importing that module at the same time, as it does `lru-cache`.
 */
module.exports = (path, options) =>
  options.defaultResolver(path, {
    ...options,
    conditions: options.conditions?.filter((name, _, all) => name !== 'module-sync' || !all.includes('require')),
  });
