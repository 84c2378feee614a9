// Formats the API's keys and numbers for display.

export const lowerWords = (key) => key.toLowerCase().replaceAll("_", " ");
export const capitalised = (text) => text.replace(/^./, (first) => first.toUpperCase());
export const sentenceCase = (key) => capitalised(lowerWords(key));
/** The service marks the names in a sentence as code. */
export const withQuotes = (text) => text.replace(/`([^`]+)`/g, "“$1”");
export const diceInWords = (dice) =>
  dice.replace("kh1", " (keep the higher)").replace("kl1", " (keep the lower)");
export const signed = (number) => (number < 0 ? `−${-number}` : `+${number}`);
export const counted = (count, noun, plural = `${noun}s`) =>
  `${count.toLocaleString("en")} ${count === 1 ? noun : plural}`;
export const joinWithDots = (...parts) => parts.flat().filter(Boolean).join(" · ");

/** A hex as the API writes it in a query, and as the picture has it in `data-hex`. */
export const label = ({ col, row }) => `${col},${row}`;

export function hexOf(text) {
  const [col, row] = text.split(",").map(Number);
  return { col, row };
}
