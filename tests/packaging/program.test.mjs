// The release workflow runs this file on each system.

import { cpSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { DIST, EXE } from "../../tools/lib/paths.mjs";
import { emptyFolder, withoutBuild } from "./outside.mjs";
import { smoke } from "./smoke.mjs";

const [folder, home] = [emptyFolder(), emptyFolder()];

test("the built program works alone, from a folder with a space in its name", () => {
  const program = join(folder, "my tools", `demur${EXE}`);
  cpSync(join(DIST, `demur${EXE}`), program);
  smoke(program, home, withoutBuild);
});
