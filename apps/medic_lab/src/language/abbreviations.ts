import { termsOf } from "./words.js";

const DEFINITION = /\(([A-Za-z]?[A-Z][A-Za-z\d-]{0,8}[A-Z\d])s?[),;]/g;

/**
 * Maps the term of each abbreviation that a text defines, as in "body mass index (BMI)", to the terms that it stands
 * for. Papers state their findings in abbreviations, and people ask in full words.
 */
export function abbreviationsOf(text: string): Map<string, string[]> {
  const abbreviations = new Map<string, string[]>();
  for (const { 1: short = "", index } of text.matchAll(DEFINITION)) {
    const letters = short.toLowerCase().replace(/[^a-z]/g, "");
    const words = text
      .slice(Math.max(0, index - 150), index)
      .trim()
      .split(/[\s/-]+/)
      .slice(-letters.length - 3);
    // The long form is the shortest run of words that starts with the first letter and holds the others in order.
    const spells = new RegExp(
      `^${[...letters].map((letter, at) => (at ? `[^${letter}]*${letter}` : letter)).join("")}`,
      "i",
    );
    const start = words.findLastIndex((_, at) => spells.test(words.slice(at).join(" ")));
    const [term] = termsOf(short);
    if (term && start >= 0 && !abbreviations.has(term)) abbreviations.set(term, termsOf(words.slice(start).join(" ")));
  }
  return abbreviations;
}
