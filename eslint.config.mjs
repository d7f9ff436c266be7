import js from "@eslint/js";
import globals from "globals";
import typescript from "typescript-eslint";

const BROWSER = ["web/**", "vscode-extension/webview/**"];

export default [
  { ignores: ["**/target/", "**/dist/", "**/pkg/", "**/out/", "cli/assets/", "detector-wasm/js/bindings/"] },
  js.configs.recommended,
  ...typescript.configs.recommended,
  { rules: { eqeqeq: ["error", "smart"], "prefer-const": "error" } },
  { ignores: BROWSER, languageOptions: { globals: globals.node } },
  // Tests and benchmarks hand functions to a browser.
  { files: [...BROWSER, "tests/browser/**", "tests/editor/**"], languageOptions: { globals: globals.browser } },
  {
    // Logs are untrusted, so they only ever reach a page as text.
    files: BROWSER,
    rules: {
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
          property,
          message: "Use textContent.",
        })),
      ],
      "no-restricted-globals": ["error", { name: "DOMParser", message: "Build nodes." }],
    },
  },
];
