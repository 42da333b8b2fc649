// The two addresses of "localhost".

import { networkInterfaces } from "node:os";

const hasIpv6 = Object.values(networkInterfaces()).some((addresses) =>
  addresses.some(({ address }) => address === "::1"),
);

/** `host` is for a URL, and `skip` for a test's options. */
export const LOOPBACKS = [
  { bind: "127.0.0.1", host: "127.0.0.1" },
  { bind: "::1", host: "[::1]", skip: !hasIpv6 && "This machine has no IPv6 on loopback." },
];
