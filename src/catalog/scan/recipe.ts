/** Names how pictures are fingerprinted and compared. Changing either means a new name, and every asset a new scan. */
export const RECIPE = 'pixels-2';

/** The recipe of an asset whose file could not be had this time. It stays unscanned, so each scan tries it again. */
export const RECIPE_TO_RETRY = `${RECIPE}-retry`;

/** The recipes of earlier releases. A catalog may still hold their fingerprints and their spaces of the index. */
export const EARLIER_RECIPES = ['pixels-1'];
