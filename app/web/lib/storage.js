// A value that outlives a reload. Where the browser forbids storage, it lasts as long as the page.

import { ROOT } from "./root.js";

export function stored(area, key, initial) {
  // Two servers may share a host, and each forgets the players that it does not know.
  const ownKey = key + ROOT;
  let inMemory = initial;
  return {
    read() {
      try {
        return JSON.parse(window[area].getItem(ownKey) ?? window[area].getItem(key)) ?? inMemory;
      } catch {
        return inMemory;
      }
    },
    write(value) {
      try {
        window[area].setItem(ownKey, JSON.stringify(value));
      } catch {
        inMemory = value;
      }
    },
  };
}
