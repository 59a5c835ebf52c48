// Numbers for people to read.

const groupedFormat = new Intl.NumberFormat("en-US", { maximumFractionDigits: 0 });

/**
 * Such as "1,234,567".
 * @param {number} number
 */
export function grouped(number) {
  return groupedFormat.format(number);
}

/**
 * Such as "1 player" or "2,000 players".
 * @param {number} count
 * @param {string} one
 */
export function counted(count, one, many = `${one}s`) {
  return `${grouped(count)} ${count === 1 ? one : many}`;
}

/**
 * Rounded to so many significant digits, without trailing zeros.
 * @param {number} number
 */
export function briefly(number, digits = 4) {
  return String(Number(number.toPrecision(digits)));
}

/**
 * With as few digits as tell it from every other 32-bit float.
 * @param {number} float
 */
export function exactly(float) {
  let digits = 1;
  while (digits < 9 && Math.fround(Number(float.toPrecision(digits))) !== float) digits++;
  return briefly(float, digits);
}

/**
 * The least of 1, 2, 5, 10, 20 and so on, up or down, that is not below `number`.
 * @param {number} number
 */
export function roundUp(number) {
  const power = 10 ** Math.floor(Math.log10(number));
  return power * ([1, 2, 5].find((step) => step * power >= number) ?? 10);
}
