import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { tokenize } from "../../src/node/library.ts";
import { scratchFolder } from "../support/cli.ts";
import { projectRoot } from "../support/requirements.ts";
import { asPromised, RELEASES } from "./releases.ts";

const tool = (name) => join(projectRoot, "node_modules/.bin", name);

describe.each(RELEASES)("the library of $name", (release) => {
  it.each(release.json("listings.json"))("read $file as it is read now", async ({ file, options, machine, bytes }) => {
    const now = await tokenize(release.bytes(file), options);
    expect([now.machine, Buffer.from(now.bytes ?? []).toString("hex")]).toEqual([machine, bytes]);
  });

  function usersProject() {
    const folder = scratchFolder({ "user.mts": release.bytes("library-user.ts") });
    mkdirSync(join(folder, "node_modules"));
    symlinkSync(projectRoot, join(folder, "node_modules/typein"), "junction");
    return folder;
  }

  it("served a program that still prints the same", () => {
    const printed = execFileSync(tool("tsx"), ["user.mts"], { cwd: usersProject(), encoding: "utf8" });
    expect(JSON.parse(printed)).toMatchObject(asPromised(release.json("library-user.json")));
  });

  it("served a program that still compiles", () => {
    const flags = ["--noEmit", "--strict", "--module", "nodenext", "--target", "es2023"];
    const compiled = spawnSync(tool("tsc"), [...flags, "user.mts"], { cwd: usersProject(), encoding: "utf8" });
    expect(compiled).toMatchObject({ stdout: "", status: 0 });
  });
});
