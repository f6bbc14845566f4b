import { parseSite, type Site } from "@trajnet/traffic";
import { readInput } from "./read.js";

export async function readSite(path: string): Promise<Site> {
  return parseSite(new TextDecoder().decode(await readInput(path)), path);
}
