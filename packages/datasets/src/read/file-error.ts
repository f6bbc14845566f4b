import { InputError } from "@trajnet/preprocess";

const CAUSES: Record<string, string> = {
  ENOENT: "there is no such file or folder",
  ENOTDIR: "part of that path is a file, not a folder",
  EISDIR: "it is a folder",
  EEXIST: "it is a file",
  EACCES: "permission is denied",
  EPERM: "permission is denied",
  EROFS: "the disk is read-only",
  ENOSPC: "the disk is full",
  EDQUOT: "the disk is full",
  ELOOP: "its links go round in a circle",
  ENAMETOOLONG: "its name is too long",
  EBUSY: "another program has it open",
  ERR_FS_FILE_TOO_LARGE: "it is too large",
};

/**
 * Turns a file system's refusal into an `InputError`. Any other error comes back as it is.
 *
 * @example
 * await readFile(path).catch((error) => Promise.reject(fileError(error, path, "read")));
 */
export function fileError(error: unknown, path: string, attempt: "read" | "written" | "made"): unknown {
  const { code = "" } = error as { code?: string };
  const cause = code === "ENOENT" && attempt === "written" ? "its folder does not exist" : CAUSES[code];
  return cause === undefined ? error : new InputError(`${path} cannot be ${attempt}: ${cause}.`, { cause: error });
}
