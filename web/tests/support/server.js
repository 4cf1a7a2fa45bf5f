import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join, normalize } from "node:path";
import { gzipSync } from "node:zlib";

/** @type {Record<string, string>} */
const TYPES = {
  ".css": "text/css",
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript",
  ".json": "application/json",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

/**
 * Serves on a free loopback port. `folders` maps path prefixes such as "/site/" to folders.
 * The result's `pages` maps further paths to text, which tests can add at any time.
 * @param {Record<string, string>} folders
 */
export async function serve(folders, { headers = {}, gzip = false } = {}) {
  const pages = new Map();
  const packed = new Map();

  /** @param {string} path */
  async function contentOf(path) {
    if (pages.has(path)) return pages.get(path);
    const prefix = Object.keys(folders).filter((prefix) => path.startsWith(prefix)).sort().at(-1) ?? "";
    return readFile(join(folders[prefix], normalize(`/${path.slice(prefix.length)}`)));
  }

  const server = createServer(async (request, response) => {
    try {
      const path = decodeURIComponent(new URL(request.url ?? "", "http://localhost").pathname).replace(/\/$/, "/index.html");
      let body = await contentOf(path);
      if (gzip) body = packed.get(path) ?? packed.set(path, gzipSync(body, { level: 9 })).get(path);
      const type = TYPES[extname(path)] ?? "text/plain";
      response.writeHead(200, { "content-type": type, ...(gzip && { "content-encoding": "gzip" }), ...headers }).end(body);
    } catch {
      response.writeHead(request.url === "/favicon.ico" ? 204 : 404).end();
    }
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", () => listening(undefined)));
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  return {
    origin: `http://127.0.0.1:${port}`,
    pages,
    close() {
      server.closeAllConnections();
      server.close();
    },
  };
}
