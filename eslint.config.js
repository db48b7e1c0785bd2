import js from "@eslint/js";
import typescript from "typescript-eslint";

export default typescript.config(
  { ignores: ["**/dist", "site", "**/*.generated.*"] },
  js.configs.recommended,
  typescript.configs.recommended,
  {
    files: ["src/**/*.ts", "studio/**/*.{ts,tsx}"],
    extends: [typescript.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }],
      "@typescript-eslint/switch-exhaustiveness-check": [
        "error",
        { considerDefaultExhaustiveForUnions: true },
      ],
      "no-eval": "error",
      "no-new-func": "error",
    },
  },
  {
    // The core has no clock, chance or output of its own.
    files: ["src/**/*.ts"],
    ignores: ["src/node/**"],
    rules: {
      "no-console": "error",
      "no-restricted-globals": ["error", "process", "Buffer", "performance"],
      "no-restricted-properties": [
        "error",
        { object: "Math", property: "random" },
        { object: "Date", property: "now" },
      ],
    },
  },
  {
    files: ["**/*.cjs"],
    languageOptions: {
      sourceType: "commonjs",
      globals: { __dirname: "readonly", __filename: "readonly" },
    },
    rules: { "@typescript-eslint/no-require-imports": "off" },
  },
  {
    files: ["**/*.{js,mjs}"],
    languageOptions: {
      globals: { process: "readonly", console: "readonly", gc: "readonly", fetch: "readonly" },
    },
  },
);
