// Preloaded into typein and its workers: the disk fills halfway through the first CPC disk image.
const fs = require("node:fs");
const { errno } = require("node:os").constants;

const { writeFileSync } = fs;
fs.writeFileSync = (path, content, ...rest) => {
  if (!`${path}`.endsWith(".dsk")) return writeFileSync(path, content, ...rest);
  writeFileSync(path, content.subarray(0, content.length / 2));
  throw Object.assign(new Error("ENOSPC"), { code: "ENOSPC", errno: -errno.ENOSPC, syscall: "write" });
};
require("node:module").syncBuiltinESMExports();
