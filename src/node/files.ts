// Writing files so that a failure or a signal never leaves half of one.
import { access, constants, type FileHandle, mkdir, open, stat } from "node:fs/promises";
import writeFileAtomic from "write-file-atomic";
import { InputError, RunError } from "../bridge/contract.js";
import { holdingSignals } from "./interruption.js";

/** Fails before a run rather than after it. */
export async function prepareFolder(folder: string): Promise<void> {
  try {
    await mkdir(folder, { recursive: true });
    await access(folder, constants.W_OK);
  } catch (error) {
    throw new InputError(`Cannot write to the folder ${folder}: ${(error as Error).message}`);
  }
}

export async function isSameFile(a: string, b: string): Promise<boolean> {
  const [first, second] = await Promise.all([a, b].map((path) => stat(path).catch(() => undefined)));
  return !!first && first.ino === second?.ino && first.dev === second.dev;
}

const writing = <T>(path: string, work: Promise<T>) =>
  work.catch((error: Error) => {
    throw new RunError(`Cannot write ${path}: ${error.message}`);
  });

/** A file appears whole or not at all. */
export function writeWhole(path: string, contents: string | Uint8Array): Promise<void> {
  const data =
    typeof contents === "string" ? contents : Buffer.from(contents.buffer, contents.byteOffset, contents.length);
  const write = () => writing(path, writeFileAtomic(path, data, { fsync: false }));
  return process.listenerCount("SIGINT") + process.listenerCount("SIGTERM") > 0 ? write() : holdingSignals(write);
}

/** A file that gains whole entries before a foot, so that it can be read at any time. */
export class GrowingFile {
  #handle: FileHandle | undefined;
  #length = 0;

  constructor(
    readonly path: string,
    readonly foot = "",
  ) {}

  async add(text: string): Promise<void> {
    this.#handle ??= await writing(this.path, open(this.path, "w"));
    const bytes = Buffer.from(text + this.foot);
    for (let done = 0; done < bytes.length; )
      done += (await writing(this.path, this.#handle.write(bytes, done, bytes.length - done, this.#length + done)))
        .bytesWritten;
    this.#length += Buffer.byteLength(text);
  }

  async close(): Promise<void> {
    await this.#handle?.close();
  }
}
