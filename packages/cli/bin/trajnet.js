#!/usr/bin/env node
// npm links a command only if its file exists at install time, so this launcher is committed and `dist` is built.
require("../dist/main.cjs");
