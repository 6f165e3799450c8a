import pg from "pg";
import { postgresStore } from "../src/index.js";

postgresStore(new pg.Pool());

// @ts-expect-error A client is not a pool.
postgresStore(new pg.Client());
