// A reviewer's tasks, on the pages that ../page.rs wrote. Screenshots land beside them.

import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";

import { AxeBuilder } from "@axe-core/playwright";

import { DESKTOP, PHONE, open, pages, paste, read } from "./browser.js";

const title = (page) => page.innerText("#detail h3");
const address = (page) => new URL(page.url()).hash;
const listed = (page) => page.locator("#results code").allInnerTexts();

async function assertInView(page, selector) {
  const [{ x, y, width, height }, view] = [await page.locator(selector).boundingBox(), page.viewportSize()];
  assert.ok(x >= 0 && y >= 0 && x + width <= view.width && y + height <= view.height, `${selector} is at ${x}, ${y}`);
}

test("the figures are the summary's, and each list is as long as its figure", async (t) => {
  const page = await open(t, "small");
  const [headline, ...rows] = read("small", "summary.txt").split("\n");
  assert.equal(await page.innerText("#headline"), headline);
  const words = (text) => text.match(/\S+/g);
  assert.deepEqual(words(await page.innerText("#summary")), words(rows.join(" ")));
  assert.match(await page.innerText("#summary"), /record of a run: Each test made the same[^]*own build: It ran 672/);

  const left = Number(/(\d+)% left/.exec(rows[0])[1]);
  assert.deepEqual(await page.locator("#metrics strong").allInnerTexts(), [`${100 - left}%`, "95%", "16"]);
  const [before, after] = await page.$$eval("#size .bar", (bars) => bars.map((bar) => bar.offsetWidth));
  assert.ok(Math.abs((100 * after) / before - left) < 1);

  assert.match(headline, /640 of 672 tests into 16 groups, and tidied 16/);
  for (const name of ["Groups 16", "Tidied 16", "Left alone 16"]) {
    await page.getByRole("link", { name }).click();
    assert.equal((await listed(page)).length, 16);
  }
  assert.equal(await page.locator("#left-alone a").count(), 16);
  assert.deepEqual(await page.locator("#not-moved a").allInnerTexts(), ["Old1#test83"]);
  assert.deepEqual(await page.locator("#duplicates a").allInnerTexts(), ["Old0#test9", "Old0#test8"]);
});

test("a group shows an original beside its rewrite, in colour, and its table", async (t) => {
  const page = await open(t, "small");
  const [original, rewrite] = [page.locator("#detail pre").first(), page.locator("#detail pre").last()];
  assert.equal((await original.boundingBox()).y, (await rewrite.boundingBox()).y);
  assert.deepEqual(await original.locator(".annotation, .keyword, .string").allInnerTexts(), ["@Test", "void", '"v0"']);
  assert.match(await rewrite.innerText(), /\{0, "v0"\}[^]*void works/);
  assert.deepEqual(await rewrite.locator(".muted").allInnerTexts(), ["⋯ 36 more rows", "⋯ 1 line of other code"]);
  assert.match(await page.innerText("#detail"), /other tests, it covers most in Shop.price, new Shop\./);
  await page.locator("#detail").getByRole("button", { name: "Next" }).press("Enter");
  assert.match(await page.locator("#detail tbody tr").last().innerText(), /39\s+Old0#test39\s+39\s+"v39"/);
});

test("a test of any form shows its own source beside its row", async (t) => {
  const page = await open(t, "small");
  const places = { 30: "Table0#works[30]", 72: "Table1#works[31]", 114: "Table2#works[30]", 156: "Old3#test156" };
  for (const [number, now] of Object.entries(places)) {
    await page.fill("#search", `test${number}`);
    assert.ok((await page.innerText("#detail p")).includes(`${now}, one of 40 tests`), now);
    assert.match(
      await page.innerText("#detail pre"),
      new RegExp(`^@Test\\s+void test${number}\\(\\) {\\s+check\\(${number},`),
    );
    assert.match(await page.innerText("#detail .marked"), new RegExp(`{${number}, "v${number}"`));
    assert.match(await page.innerText("#detail .own"), new RegExp(`"v${number}"`));
  }
});

test("every cause shows its reason, evidence and advice, and the test's source", async (t) => {
  const page = await open(t, "small");
  const { tests, reasons } = JSON.parse(read("small", "report.json"));
  for (const [reason, { label, why, advice }] of Object.entries(reasons)) {
    const { method, cause } = tests.find((it) => it.cause?.reason === reason && it.now.group === undefined);
    await page
      .locator("#left-alone .panel", { hasText: `: ${label}` })
      .getByText(new RegExp(`#${method}$`))
      .click();
    const detail = await page.innerText("#detail");
    for (const part of ["Left alone", why, cause.detail, advice, `void ${method}() {`]) {
      assert.ok(detail.includes(part), `${reason}: ${part}`);
    }
    await assertInView(page, "#detail h3");
  }
});

test("each view has an address, and Back goes to the one before", async (t) => {
  const page = await open(t, "small");
  await page.getByRole("option", { name: "Table2" }).click();
  await page.locator("#detail").getByRole("button", { name: "Next" }).click();
  const group = address(page);
  await page.getByRole("link", { name: "Old2#test120" }).click();
  const ofTest = address(page);
  await page.locator("#search").pressSequentially("test5");
  await page.keyboard.press("ArrowDown");
  assert.equal(await title(page), "Old1#test50");

  const views = [
    [address(page), "Old1#test50"],
    [ofTest, "Old2#test120"],
    [group, "Table2"],
    ["", "Table0"],
  ];
  for (const [hash, shown] of views) {
    assert.deepEqual([address(page), await title(page)], [hash, shown]);
    const anew = await open(t, "small", { address: hash });
    assert.equal(await anew.innerText("#explorer"), await page.innerText("#explorer"));
    if (hash === group) assert.match(await anew.innerText("#detail .pager"), /26 to 40 of 40/);
    if (hash) await assertInView(anew, "#detail h3");
    if (hash) await page.goBack();
  }
  const stale = await open(t, "empty", { address: ofTest });
  assert.equal(await stale.innerText("#detail"), "This report has nothing named a.Old2.test120.");
});

test("a pasted line means the tests that it means to explain", async (t) => {
  const page = await open(t, "names");
  for (const [line, first, amount] of JSON.parse(read("names", "lines.json"))) {
    if (line) assert.deepEqual(await paste(page, line), [first, amount], line);
  }
  await page.fill("#search", "works[7]");
  assert.match(await page.innerText("#detail"), /^That name fits 4 tests/);
});

test("a value is found in every test that holds it, and a number only where it is whole", async (t) => {
  const page = await open(t, "small");
  const queries = {
    4: ["Old0#test4"],
    40: ["Old0#test40"],
    41: ["Old0#test41"],
    '"v41"': ["Old0#test41"],
    "130, -1.5": ["Old3#test130"],
    "130 1.5": [],
    "old2 TEST100": ["Old2#test100"],
    "no such (test": [],
  };
  for (const [query, expected] of Object.entries(queries)) {
    await page.fill("#search", query);
    assert.deepEqual(await listed(page), expected, query);
  }
  await page.fill("#search", "40");
  assert.equal((await page.innerText("#detail .marked")).trim(), 'check(40, "v40");');
  await page.fill("#search", "test4");
  assert.deepEqual((await listed(page)).slice(0, 2), ["Old0#test4", "Old0#test40"]);
});

for (const viewport of [DESKTOP, PHONE]) {
  test(`at ${viewport.width} pixels, a row that is opened is in view`, async (t) => {
    const page = await open(t, "small", { viewport });
    await page.getByRole("link", { name: "Old0#test24" }).click();
    await assertInView(page, "#detail .own");
    await page.fill("#search", "Table1.works[38]");
    await assertInView(page, "#search");
    await assertInView(page, "#detail .own");
  });

  test(`at ${viewport.width} pixels, long values and many columns are not cut off`, async (t) => {
    const page = await open(t, "wide", { viewport });
    for (const name of ["Table0", "Table3"]) {
      await page.getByRole("option", { name }).click();
      const cutOff = await page.$$eval("html, body *", (all) =>
        all
          .filter((it) => it.clientWidth && it.scrollWidth > it.clientWidth + 1)
          .map((it) => it.outerHTML.slice(0, 80)),
      );
      assert.deepEqual(cutOff, []);
    }
    await page.screenshot({ path: join(pages, `wide-${viewport.width}.png`) });
  });
}

test("the keyboard alone finds any of 25,000 tests, and the page stays small", async (t) => {
  const page = await open(t, "large");
  await page.keyboard.press("/");
  await page.keyboard.type("test25061");
  assert.match(await page.innerText("#detail"), /^Old596#test25061\s+It now runs as Old596\$Table596#works\[29\]/);

  await page.fill("#search", "test");
  assert.equal(await page.innerText("#found"), "Found 25,200 tests");
  for (let presses = 0; presses < 12; presses++) await page.keyboard.press("PageDown");
  await page.keyboard.press("ArrowUp");
  assert.equal(await title(page), "Old2#test119");
  await assertInView(page, "#results [aria-selected]");
  assert.ok((await page.locator("*").count()) < 4000);
});

test("a reduction shows what stands in for a test, what only one test catches, and what none does", async (t) => {
  const page = await open(t, "reduced", { address: "#test=a.Old599.test25190" });
  assert.equal(await page.innerText("#tabs [aria-current=true]"), "Dropped 25,158");
  assert.match(await page.innerText("#detail"), /Dropped[^]*Old0#test1, now[^]*a.ShopTest#sells[^]*check\(25190, /);
  await page.screenshot({ path: join(pages, "dropped.png") });
  await page.getByRole("link", { name: "Old0#test0" }).click();
  const alone = /No other kept test[^]*Kills a.Shop:12 in price: Replaced < with <=[^]*a.Shop:13[^]*throws Exception/;
  assert.match(await page.innerText("#detail"), alone);
  await page.fill("#search", "test41");
  assert.match(await page.innerText("#detail"), /^It was split into 2 tests[^]*was chosen for[^]*was shortened/);
  const mutants = /1 mutant that no test kills[^]*Shop:20[^]*time ran out[^]*Shop:30[^]*adding nothing[^]*Old0#test40/;
  assert.match(await page.innerText("#reduction"), mutants);
});

test("hostile text stays text", async (t) => {
  const page = await open(t, "hostile");
  const shown =
    "</script><script>window.hit=1</script><img src=x onerror=window.hit=1><!--&lt;$&\\u001b[2J\\u202e\\u2028";
  for (const part of ["h1", "#summary", "#results", "#detail h3", "#detail pre", "#detail thead", "#left-alone"]) {
    assert.ok((await page.locator(part).first().textContent()).includes(shown), part);
  }
  await page.fill("#search", "<img");
  assert.equal(await page.innerText("#found"), "Found 84 tests");
  assert.deepEqual(await page.evaluate(() => [window.hit, document.images.length]), [undefined, 0]);
});

test("a report without tests opens", async (t) => {
  const page = await open(t, "empty");
  assert.doesNotMatch(await page.innerText("body"), /NaN|undefined|Infinity/);
});

for (const [colorScheme, viewport] of [
  ["light", DESKTOP],
  ["dark", PHONE],
]) {
  test(`the ${colorScheme} theme passes the accessibility rules`, async (t) => {
    const page = await open(t, "small", { colorScheme, viewport, address: "#test=a.Old0.test30" });
    const background = await page.evaluate(() => getComputedStyle(document.body).backgroundColor);
    assert.equal(Number(background.match(/\d+/)[0]) > 128, colorScheme === "light");
    const { violations } = await new AxeBuilder({ page }).withTags(["wcag2a", "wcag2aa"]).analyze();
    assert.deepEqual(
      violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`),
      [],
    );
    await page.screenshot({ path: join(pages, `${colorScheme}.png`), fullPage: true });
  });
}
