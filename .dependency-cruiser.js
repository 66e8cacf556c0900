/** The layers of docs/architecture.md, from the top. Imports point down this list only. */
const LAYERS = [
  ["web", "src/cli", "src/node"],
  ["src/making"],
  ["src/verify", "src/archive", "src/compare"],
  ["src/session"],
  ["src/intake"],
  ["src/exhibits", "src/reader"],
  ["src/machines"],
  ["src/chips", "src/cpu", "src/media", "src/firmware"],
  ["src/errors.ts", "src/html.ts", "src/version.ts"],
  ["tokenizers"],
];

const within = (layers) => ({ path: layers.flat().map((folder) => `^${folder}`) });

export default {
  forbidden: LAYERS.slice(1).map((layer, above) => ({
    name: "layers",
    severity: "error",
    from: within([layer]),
    to: within(LAYERS.slice(0, above + 1)),
  })),
  // The parser takes no JSX, and nothing is above the app.
  options: {
    parser: "swc",
    doNotFollow: "^web/",
    includeOnly: "^(src|tokenizers|web)/",
    exclude: "\\.generated\\.ts$",
  },
};
