// The other tests fail on any violation of the policy. This one shows that the policy is in force.

import assert from "node:assert/strict";
import { until, viewerTest } from "./support/browser.mjs";

viewerTest("markup that got into a page could run nothing and reach nobody", async (context) => {
  const { page, visit, expectError, match, ai, trainer } = context;
  expectError(/Content Security Policy|Policy violation/);
  for (const service of [match, ai, trainer]) {
    await visit("/reference", service);
    await page.getByRole("heading", { name: "API reference" }).waitFor();
    // The same service by another name is a foreign origin.
    await page.evaluate((foreign) => {
      window.refused = new Set();
      addEventListener("securitypolicyviolation", (event) => {
        window.refused.add(event.effectiveDirective);
      });
      const markup = `
        <script>window.hasRun = true</script>
        <button id="trap" onclick="window.hasRun = true" style="color: red"></button>
        <style>body { display: none }</style>
        <img src="${foreign}/favicon.svg">
        <base href="${foreign}/">`;
      document.body.append(document.createRange().createContextualFragment(markup));
      document.getElementById("trap").click();
      fetch(`${foreign}/healthz`).catch(() => {});
    }, `http://localhost:${service.port}`);

    const wanted = [
      "script-src-elem",
      "script-src-attr",
      "style-src-elem",
      "style-src-attr",
      "img-src",
      "base-uri",
      "connect-src",
    ];
    await until(`refusals by ${wanted}`, () =>
      page.evaluate((names) => names.every((name) => window.refused.has(name)), wanted),
    );
    assert.equal(await page.evaluate(() => window.hasRun), undefined);
  }
});
