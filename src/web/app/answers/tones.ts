/** The colour of each verdict, on the board and beside it. */
export const TONES = { yes: 'good', no: 'bad', undecided: 'unknown' } as const;
