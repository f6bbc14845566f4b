export { createPool } from "./workers/browser-pool.js";
export type { Pool, PoolOptions } from "./workers/pool.js";
