import { InputError } from "@trajnet/preprocess";

/** Loads what only one backend needs, or says what to install. A native package may be there and still fail to load. */
export async function loadOptionalPeer<Loaded>(name: string, load: () => Loaded | Promise<Loaded>): Promise<Loaded> {
  try {
    return await load();
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    if (code?.endsWith("MODULE_NOT_FOUND") && message.includes(`'${name}'`)) {
      throw new InputError(`This backend needs a package that is not installed: run "npm install ${name}".`);
    }
    const cause = message.split("\n")[0].replace(/[.\s]+$/, "");
    throw new InputError(`${name} is installed but does not load (${cause}).`, { cause: error });
  }
}
