import { Command, Option } from "commander";
import { EXAMPLE_QUESTION } from "../example.js";
import { invalidInput } from "../input/files.js";
import { questionText } from "../input/questions.js";
import { defaultStorePath, typedPath } from "./paths.js";
import { plain } from "./terminal.js";

export interface Options {
  readonly question?: string;
  readonly corpus?: string;
  readonly questions?: string;
  readonly session?: string;
  readonly store: string;
  readonly json?: true;
  readonly offline?: true;
  readonly prompt: boolean;
}

const EXAMPLES = `
Examples:
  medic_lab                     "${EXAMPLE_QUESTION}", on fictional studies
  medic_lab "Does exercise reduce back pain?" --corpus papers/
  medic_lab --session 3f9a1c07

Set OPENAI_MODEL, with OPENAI_API_KEY or OPENAI_BASE_URL, to use a language model.
This is not medical advice.`;

export function parseOptions(argv: readonly string[]): Options {
  const path = (typed: string): string => typedPath(typed);
  const command = new Command("medic_lab")
    .description("Investigates a yes-or-no question in your own papers, and quotes the evidence.")
    .argument("[question...]", "the question, in English")
    .option(
      "--corpus <path>",
      "a folder of .md and .txt files, or a .jsonl or .csv file with id, text and optional title",
      path,
    )
    .option("--json", "print the report as one line of JSON")
    .option("--questions <file>", 'answer each "question" of a JSON Lines file, and print one JSON report a line', path)
    .option("--session <id>", "resume this investigation, or name a new one")
    .addOption(
      new Option("--store <file>", "the SQLite file of sessions")
        .env("MEDIC_LAB_STORE")
        .argParser(path)
        .default(defaultStorePath()),
    )
    .option("--offline", "use no model, even if one is configured")
    .option("--no-prompt", "do not ask whether to deepen")
    .addHelpText("after", EXAMPLES)
    .showHelpAfterError("See medic_lab --help.")
    .configureOutput({ outputError: (text, write) => write(`${plain(text)}\n`) })
    .parse(argv);
  const options = command.opts<Options>();
  if (command.args.length === 0) return options;
  if (options.questions) throw invalidInput("Give a question or --questions, not both.");
  const { data: question, error } = questionText.safeParse(command.args.join(" "));
  if (error) throw invalidInput(`The question ${error.issues[0]?.message}.`);
  return { ...options, question };
}
