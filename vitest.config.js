export default {
  test: {
    maxWorkers: "100%",
    include: ["test/**/*.test.ts"],
    testTimeout: process.env.PROPERTY_RUNS ? 0 : 90_000,
  },
};
