// Addresses such as `#join=K7RM2X` and `#play=<session>&as=<player>,<player>`.
// `as` holds ids, never tokens. It lets two tabs of one browser be two people.

import { ROOT } from "./root.js";
import { useLayoutEffect, useState } from "./ui.js";

export function href(name = "", value = "", players = []) {
  const as = players.length ? `&as=${players.map((player) => player.id).join(",")}` : "";
  return value ? `#${name}=${encodeURIComponent(value)}${as}` : `#${name}`;
}

export const go = (...route) => location.assign(href(...route));

/** Like `go`, but Back will not return to this screen. */
export const redirect = (...route) => location.replace(href(...route));

export const fullLink = (...route) => `${location.origin}${ROOT}/${href(...route)}`;

export function useRoute() {
  const [address, setAddress] = useState(location.hash);
  useLayoutEffect(() => {
    const follow = () => setAddress(location.hash);
    addEventListener("hashchange", follow);
    return () => removeEventListener("hashchange", follow);
  }, []);

  const fields = new URLSearchParams(address.slice(1));
  const [[name, value] = []] = fields;
  return { address, name, value, playerIds: fields.get("as")?.split(",") ?? [] };
}
