export default {
  test: {
    maxWorkers: "100%",
    // A worker loads the source once, for all its files. No test leaves anything global changed.
    isolate: false,
    include: ["test/**/*.test.ts"],
    testTimeout: process.env.PROPERTY_RUNS ? 0 : 90_000,
  },
};
