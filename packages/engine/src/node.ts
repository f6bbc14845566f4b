export { createPool } from "./workers/node-pool.js";
export type { Pool, PoolOptions } from "./workers/pool.js";
