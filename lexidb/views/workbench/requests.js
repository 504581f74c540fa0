// @ts-check
// Talking to the server. Addresses are relative, so each one starts with the key.

const SERVER_GONE =
  "The workbench does not answer. It may have been stopped. Start it again with `lexidb serve`, " +
  "and use the new address. Every change that was shown as saved is in the database.";

class Refusal extends Error {
  /** @param {Explained} about */
  constructor(about) {
    super(about.message);
    this.about = about;
  }
}

/** @type {(path: string, query: Query) => string} */
function apiAddress(path, query) {
  const given = Object.entries(query).filter(([, value]) => value != null && value !== "");
  return `api/${path}?${new URLSearchParams(given.map(([name, own]) => [name, String(own)]))}`;
}

/**
 * @param {string} path
 * @param {Query} query
 * @param {RequestInit} how
 * @returns {Promise<unknown>}
 */
async function request(path, query, how) {
  let response, text;
  try {
    response = await fetch(apiAddress(path, query), how);
    text = await response.text();
  } catch {
    throw new Refusal({ message: SERVER_GONE, kind: "Gone" });
  }
  const isJson = response.headers.get("content-type") === "application/json";
  const content = isJson ? JSON.parse(text) : {};
  if (!response.ok) throw new Refusal({ message: text, ...content });
  return content;
}

/**
 * @template T
 * @param {string} path
 * @param {Query} query
 */
const get = (path, query = {}) => /** @type {Promise<T>} */ (request(path, query, {}));

/**
 * @template T
 * @param {string} path
 * @param {Query} query
 * @param {object} content
 */
function post(path, query = {}, content = {}) {
  const [headers, body] = [{ "content-type": "application/json" }, JSON.stringify(content)];
  return /** @type {Promise<T>} */ (request(path, query, { method: "POST", headers, body }));
}

/**
 * Gives the token by which the server knows the files.
 * @param {File[]} files
 * @param {string} title The name of their folder.
 */
async function upload(files, title) {
  /** @type {{upload: string}} */
  const { upload } = await post("uploads", { title });
  for (const file of files) {
    await post("uploads/check", { name: file.name, size: file.size });
    await request("uploads", { upload, name: file.name }, { method: "PUT", body: file });
  }
  return upload;
}

/** @param {string} token By which the server knows the file. */
function saveDownload(token) {
  el("a", { href: apiAddress("download", { download: token }), download: "" }).click();
}

/** @type {(error: unknown) => Explained} */
function explanationOf(error) {
  if (error instanceof Refusal) return error.about;
  throw error;
}
