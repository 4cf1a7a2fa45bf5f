import js from "@eslint/js";
import globals from "globals";
import typescript from "typescript-eslint";

// Paths are relative to the repository's root, from which ./dev runs ESLint.
export default [
  { ignores: ["dist", "target", "**/node_modules", "**/test-results"] },
  js.configs.recommended,
  ...typescript.configs.recommended.map((config) => ({ ...config, files: ["**/*.ts"] })),
  { languageOptions: { globals: globals.browser } },
  { files: ["web/**"], languageOptions: { globals: globals.node } },
];
