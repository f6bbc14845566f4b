import { CommanderError } from "commander";

const USER_MISTAKE = 2;

/** Ends a failed command. A user's mistake gets its one sentence; anything else is our fault, and keeps its stack. */
export async function reportFailure(error: unknown): Promise<void> {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? 0 : USER_MISTAKE;
    return;
  }
  const { isInputError } = await import("@trajnet/preprocess");
  if (!isInputError(error)) throw error;
  console.error(error.message);
  process.exitCode = USER_MISTAKE;
}
