/** `DEMUR_QUICK=1` builds without optimising, for a faster edit loop. */
export const QUICK = process.env.DEMUR_QUICK === "1";
