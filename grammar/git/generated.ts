// Names that tools give to what they make again by themselves.

const CACHES =
  /\/(?:node_modules|__pycache__|\.venv|\.[\w-]+[_-]cache|\.tox|htmlcov|\.coverage|\.nyc_output|[^/]+\.egg-info|\.DS_Store)(?:\/|$)|\.pyc$/;
const BUILT =
  /\/(?:dist|_?build|out|target|obj|coverage|venv|\.(?:cache|next|nuxt|turbo|vite|gradle))(?:\/|$)|\.(?:log|o|class|tmp|tsbuildinfo)$/;

/** No work, even where nobody told git to ignore it. `path` starts at the repository's root, with a slash. */
export const isCache = (path: string): boolean => CACHES.test(path);

/** For an ignored file. Any other, such as `.env`, may be the only copy of something. */
export const isBuilt = (path: string): boolean => isCache(path) || BUILT.test(path);
