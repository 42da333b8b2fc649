// A test with the three real services and a page in headless Chromium.
//
//   viewerTest("a match is listed", async ({ page, visit, match }) => {
//     await match.post("/v1/matches", { name: "Final" }, { status: 201 });
//     await visit("/");
//     await page.getByRole("link", { name: "Final" }).waitFor();
//   });
//
// Options, before the function: `viewport`, and those of `startService`, such as `key`.
// `anotherPage()` opens a second person's browser, and `t` is the test.
// An uncaught exception, a console error or a policy violation fails the test, unless a pattern
// given to `expectError` matches it. FRACAS_TEST_CHROMIUM names a browser that is not on PATH.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { test } from "node:test";
import { isDeepStrictEqual } from "node:util";
import { chromium } from "playwright-core";
import { freePorts, startService, temporaryFolder, until } from "../../api/support/service.mjs";

export { until };

export const DESKTOP = { width: 1280, height: 800 };
export const PHONE = { width: 360, height: 740 };

/** What Chromium logs for each request or stream that meets a stopped service. */
export const OUTAGE = /net::ERR_|WebSocket connection to|status of 503/;

const SERVICE_NAMES = ["match", "ai", "trainer"];
const BROWSER_NAMES = ["chromium", "chromium-browser", "google-chrome"];
// Only a failing test waits this long, so it can be generous to a loaded machine.
const PATIENCE_MILLISECONDS = 90_000;

function findChromium() {
  const folders = process.env.PATH.split(delimiter);
  const candidates = BROWSER_NAMES.flatMap((name) => folders.map((folder) => join(folder, name)));
  const path = process.env.FRACAS_TEST_CHROMIUM ?? candidates.find(existsSync);
  assert.ok(path, "Chromium is not on PATH. Install it, or set FRACAS_TEST_CHROMIUM to its path.");
  return path;
}

async function startServices(t, options) {
  const firstPort = await freePorts(SERVICE_NAMES.length);
  // One folder, as under `fracas up`, so that a token is good at all three.
  const shared = { data: temporaryFolder(), ...options };
  const services = {};
  for (const [index, name] of SERVICE_NAMES.entries()) {
    services[name] = await startService(t, name, { ...shared, port: firstPort + index });
  }
  return services;
}

/** A page with storage of its own. Each error on it is added to `errors`. */
async function openPage(browser, viewport, errors) {
  const context = await browser.newContext({ viewport });
  context.setDefaultTimeout(PATIENCE_MILLISECONDS);
  const page = await context.newPage();
  page.on("pageerror", (error) => errors.push(error.stack ?? error.message));
  page.on("console", (message) => {
    if (message.type() === "error") {
      errors.push(`${message.text()} (${message.location().url})`);
    }
  });
  await page.addInitScript(() => {
    addEventListener("securitypolicyviolation", (event) => {
      console.error(`Policy violation: ${event.effectiveDirective} ${event.blockedURI}`);
    });
  });
  return page;
}

async function runInBrowser(browser, viewport, services, run) {
  const errors = [];
  const page = await openPage(browser, viewport, errors);
  const expected = [];
  const unexpected = () => errors.filter((text) => !expected.some((known) => known.test(text)));
  try {
    await run({
      ...services,
      page,
      anotherPage: (size = viewport) => openPage(browser, size, errors),
      visit: (path, service = services.match) => page.goto(service.url + path),
      expectError: (pattern) => expected.push(pattern),
    });
  } finally {
    // Also when the test has failed, since an error on the page is the likely cause.
    assert.deepEqual(unexpected(), [], `The page reported errors:\n${unexpected().join("\n")}`);
  }
}

export function viewerTest(name, ...rest) {
  const run = rest.pop();
  const { viewport = DESKTOP, ...options } = rest[0] ?? {};
  test(name, async (t) => {
    const services = await startServices(t, options);
    const browser = await chromium.launch({
      executablePath: findChromium(),
      args: ["--disable-quic"],
    });
    try {
      await runInBrowser(browser, viewport, { ...services, t }, run);
    } finally {
      await browser.close();
    }
  });
}

/** Waits until what a locator finds has exactly these texts, in order. */
export async function untilTexts(locator, texts) {
  let found;
  try {
    await until("the texts", async () => {
      found = await locator.allTextContents();
      return isDeepStrictEqual(found, texts);
    });
  } catch (error) {
    assert.deepEqual(found, texts);
    throw error;
  }
}

/**
 * Gives a field each text in turn with no frame drawn between, as keys arrive on a busy page.
 * Returns what the field holds afterwards.
 */
export function typeInOneFrame(field, texts) {
  return field.evaluate(async (input, texts) => {
    for (const text of texts) {
      input.value = text;
      input.dispatchEvent(new Event("input", { bubbles: true }));
      // Preact renders in a microtask.
      await Promise.resolve();
    }
    await new Promise(requestAnimationFrame);
    return input.value;
  }, texts);
}

/** Fails when the page scrolls sideways. */
export async function assertFitsWidth(page) {
  const excess = await page.evaluate(() => {
    return document.documentElement.scrollWidth - document.documentElement.clientWidth;
  });
  assert.equal(excess, 0, `${page.url()} is ${excess} pixels wider than the window.`);
}
