// Uses pages in headless browsers, as a person would. The suites share one process, so that each browser starts once.
import "./browser/basics.js";
import "./browser/finding.js";
import "./browser/input.js";
import "./browser/layout.js";
import "./browser/sight.js";
import "./browser/updates.js";
