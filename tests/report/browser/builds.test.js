// Pastes what real builds printed for one failing test. ../../e2e/explaining.rs ran them.

import assert from "node:assert/strict";
import { test } from "node:test";

import { open, paste, read } from "./browser.js";

test("each line opens the original beside its row", async (t) => {
  const page = await open(t, "applied");
  for (const line of JSON.parse(read("applied", "lines.json"))) {
    assert.deepEqual(await paste(page, line), ["test07", 1], line);
  }
  assert.match(await page.innerText("#detail pre"), /void test07\(\)[^]*withTax\(700\)/);
  const [, rewrite] = await page.locator("#detail pre").allInnerTexts();
  assert.match(rewrite ?? "", /700, 840|840, Prices.withTax\(700\)/);
  // A test of one line is not worth a helper, so with `style=calls` it has no row.
  if (rewrite?.includes("700, 840")) {
    assert.match(await page.innerText("#detail .marked"), /700, 840/);
    assert.match(await page.innerText("#detail .own"), /700\s+840/);
  }
});
