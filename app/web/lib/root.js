// Where the server is. Behind a proxy that may be a path, such as `/games`, and not a whole host.

export const ROOT = new URL("../..", import.meta.url).pathname.slice(0, -1);

/** For every path of the server's, whether it is written here or comes in a reply. */
export const served = (path) => ROOT + path;

/** What to type on another device. */
export const SHORT_ADDRESS = location.host + ROOT;
