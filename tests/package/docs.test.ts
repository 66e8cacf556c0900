import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, it } from "vitest";
import { commandLine } from "../../src/cli/command-line.ts";
import { projectRoot } from "../support/requirements.ts";

const docs = readdirSync(join(projectRoot, "docs"), { recursive: true }).filter((name) => name.endsWith(".md"));
const read = (page) => readFileSync(join(projectRoot, page), "utf8");

it.each(["README.md", ...docs.map((name) => join("docs", name))])("%s links only to files that exist", (page) => {
  const links = [...read(page).matchAll(/\]\((?!https?:|#)([^)#\s]+\.(?:md|png))/g)].map(([, path]) => path);
  expect(links.filter((path) => !existsSync(join(projectRoot, dirname(page), path)))).toEqual([]);
});

it("names every page in the README, and every command and option in the reference", () => {
  expect(docs.filter((name) => !read("README.md").includes(`docs/${name}`))).toEqual([]);
  const words = commandLine().commands.flatMap((command) => [
    `typein ${command.name()}`,
    ...command.options.map(({ short, long }) => short ?? long),
  ]);
  expect(words.filter((word) => !read("docs/commands.md").includes(word))).toEqual([]);
});
