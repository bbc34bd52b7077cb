// Chevrotain's lodash probes for Node's `util` and `Buffer`, which a parser never needs.
const withoutNodeProbes = {
  name: "without-node-probes",
  setup(build) {
    build.onLoad({ filter: /lodash-es[\\/](_nodeUtil|isBuffer|_cloneBuffer)\.js$/ }, ({ path }) => ({
      contents: `export default ${path.endsWith("_nodeUtil.js") ? "undefined" : "() => false"};`,
    }));
  },
};

// The engine as one expression, which `build --standalone` puts at the head of its module.
export default {
  stdin: {
    contents: 'export { createEvaluator, createMatcher } from "./runtime/engine/index.ts";',
    resolveDir: ".",
  },
  outfile: "dist/standalone-engine.js",
  format: "iife",
  globalName: "engine",
  platform: "browser",
  target: "es2022",
  minify: true,
  plugins: [withoutNodeProbes],
  banner: {
    js: "/*! policyc's engine (MIT), with Chevrotain (Apache-2.0), lodash, ipaddr.js, Acorn and Lezer (MIT). */",
  },
};
