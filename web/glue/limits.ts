/** The analysis refuses larger input too; refusing it here saves reading and copying it. */
export const MOST_MEGABYTES = 128;
