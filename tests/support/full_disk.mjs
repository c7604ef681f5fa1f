// For `node --import`: the disk fills up in the middle of any file over 32 kB.
import fs from "node:fs";

const { write } = fs;
fs.write = (file, bytes, offset, length, position, done) => {
  if (!(length > 32_000)) return write(file, bytes, offset, length, position, done);
  write(file, bytes, offset, 32_000, position, () => done(new Error("ENOSPC: no space left on device, write")));
};
