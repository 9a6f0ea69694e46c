import { afterAll, afterEach, beforeAll, expect } from '@jest/globals';
import type { Browser, Locator, Page } from 'playwright-core';
import { launchChromium } from '../support/chromium.js';

const PATIENCE_MS = 60_000;

let browser: Browser;
let faults: string[] = [];
beforeAll(async () => {
  browser = await launchChromium();
});
afterEach(async () => {
  for (const context of browser.contexts()) await context.close();
  const seen = faults;
  faults = [];
  expect(seen).toEqual([]);
});
afterAll(() => browser.close());

/** The app at an address. The test fails if the page throws, breaks the server's policy, or calls another host. */
export async function open(server: { url: string }, path: string, params: Record<string, string> = {}) {
  const page = await browser.newPage({
    baseURL: server.url,
    reducedMotion: 'reduce',
    viewport: { width: 1280, height: 800 },
  });
  page.setDefaultTimeout(PATIENCE_MS);
  page.on('pageerror', (error) => faults.push(String(error)));
  page.on('console', (message) => /Content Security Policy/i.test(message.text()) && faults.push(message.text()));
  page.on('request', (request) => new URL(request.url()).origin !== server.url && faults.push(request.url()));
  await visit(page, path, params);
  return page;
}

export function visit(page: Page, path: string, params: Record<string, string> = {}) {
  return page.goto(`${path}?${new URLSearchParams(params)}`);
}

/** Waits for the text, and fails with what the page says in its place. */
export async function expectText(within: Page | Locator, text: string | RegExp) {
  const found = within.getByText(text).first();
  await found.waitFor().catch(async () => expect(await found.page().innerText('body')).toMatch(text));
  expect(await found.isVisible()).toBe(true);
}

export function paramOf(page: Page, name: string) {
  return new URL(page.url()).searchParams.get(name);
}
