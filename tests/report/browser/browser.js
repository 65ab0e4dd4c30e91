// Opens the reports in the folders below PAGES.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after } from "node:test";
import { pathToFileURL } from "node:url";

import { chromium } from "playwright-core";

export const pages = process.env.PAGES;
export const DESKTOP = { width: 1400, height: 800 };
export const PHONE = { width: 375, height: 700 };

const browser = await chromium.launch({ executablePath: process.env.CHROMIUM });
after(() => browser.close());

/** Fails the test if the page throws, logs an error, or asks for anything but itself. */
export async function open(t, name, { address = "", ...options } = {}) {
  const context = await browser.newContext({ viewport: DESKTOP, ...options });
  const page = await context.newPage();
  const url = pathToFileURL(join(pages, name, "report.html")).href;
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.on("request", (request) => request.url().startsWith(url) || faults.push(request.url()));
  t.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  await page.goto(url + address);
  await page.locator("#search:enabled").waitFor();
  return page;
}

/** A file beside a page. */
export function read(name, file) {
  return readFileSync(join(pages, name, file), "utf8");
}

/** The first test that a pasted line names, and how many it names. */
export async function paste(page, line) {
  await page.fill("#search", line);
  const named = Number(/(\d+) by name/.exec(await page.innerText("#found"))?.[1] ?? 0);
  return [named > 0 ? (await page.innerText("#detail h3")).split("#")[1] : "", named];
}
