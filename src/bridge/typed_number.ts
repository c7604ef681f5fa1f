// A number as people and old programs write it: with a decimal point or comma, and with E or Fortran's D.
export const NUMBER = /^[+-]?(\d+([.,]\d*)?|[.,]\d+)([ed][+-]?\d+)?$/i;

export const numberIn = (cell: string): number => Number(cell.replace(",", ".").replace(/d/i, "e"));
