// The browsers that the page is tried in, and how each is started through its WebDriver.

import { spawn } from "node:child_process";
import { Builder } from "selenium-webdriver";
import { waitForServer } from "selenium-webdriver/http/util.js";
import { findFreePort } from "selenium-webdriver/net/portprober.js";

const isRoot = process.getuid?.() === 0;
const QUIET = ["--headless", "--no-first-run", "--disable-background-networking", "--disable-component-update", ...(isRoot ? ["--no-sandbox"] : [])];
const PHONE = { deviceMetrics: { width: 390, height: 750, pixelRatio: 1, touch: true, mobile: true } };

/** Between them, the two that axe-core looks at have both languages, both themes and both layouts. */
export const BROWSERS = [
  {
    name: "Chromium",
    server: "chromedriver",
    capabilities: { browserName: "chrome", "goog:chromeOptions": { args: [...QUIET, "--window-size=1400,950"] } },
    lang: "en",
    isAudited: true,
  },
  {
    name: "Chromium on a phone, by touch",
    server: "chromedriver",
    capabilities: { browserName: "chrome", "goog:chromeOptions": { args: [...QUIET, "--force-dark-mode"], mobileEmulation: PHONE } },
    lang: "ko",
    isAudited: true,
    hasTouch: true,
  },
  {
    name: "Firefox",
    server: "geckodriver",
    capabilities: { browserName: "firefox", "moz:firefoxOptions": { args: ["--headless", "--width=1400", "--height=950"] } },
    lang: "en",
  },
  // After its driver has been in a sandboxed frame, the page has been seen not to load again.
  { name: "WebKit", avoidsFrames: true, server: "WebKitWebDriver", capabilities: { browserName: "MiniBrowser" }, lang: "ko" },
];

/** Gives the session, and what ends it. */
export async function launch({ server, capabilities }) {
  const port = await findFreePort("127.0.0.1");
  const child = spawn(server, [`--port=${port}`], { stdio: "ignore" });
  const address = `http://127.0.0.1:${port}`;
  try {
    await Promise.race([waitForServer(address, 30_000), new Promise((_, fail) => child.on("error", fail))]);
    const driver = await new Builder().usingServer(address).withCapabilities(capabilities).build();
    return { driver, end: () => driver.quit().finally(() => child.kill()) };
  } catch (cause) {
    child.kill();
    throw cause;
  }
}
